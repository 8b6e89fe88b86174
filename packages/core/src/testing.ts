export { type ConformanceCheck, type ConformanceOptions, conformanceChecks, conforms } from "./testing/conformance.js";
