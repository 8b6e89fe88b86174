import type { Home } from "./home.js";

export function qwenSession(_home: Home, _requests: number): void {}
