import type { Home } from "./home.js";

export function kiloSession(_home: Home, _requests: number): void {}
