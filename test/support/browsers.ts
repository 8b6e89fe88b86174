import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";
import { folder } from "./files.js";

const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((path) => names.map((name) => join(path, name)))
    .find((path) => existsSync(path));

/** Chromium does not start as root with its sandbox. */
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

const ALL = [
  {
    browser: "chrome",
    executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
    args: [...asRoot, "--disable-gpu", "--disable-quic", "--disable-component-update"],
  },
  { browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") },
];

/** A machine that lacks a browser skips it, but CI must have both. */
export const BROWSERS = ALL.filter(({ executablePath }) => executablePath || process.env.CI);

export const launch = (options) => puppeteer.launch({ ...options, env: { PATH: process.env.PATH, HOME: folder() } });
