import type { Home } from "./home.js";

export function droidSession(_home: Home, _requests: number): void {}
