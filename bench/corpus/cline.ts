import type { Home } from "./home.js";

export function clineSession(_home: Home, _requests: number): void {}
