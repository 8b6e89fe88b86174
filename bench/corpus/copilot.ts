import type { Home } from "./home.js";

export function copilotSession(_home: Home, _requests: number): void {}
