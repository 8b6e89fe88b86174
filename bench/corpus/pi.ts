import type { Home } from "./home.js";

export function piSession(_home: Home, _requests: number): void {}
