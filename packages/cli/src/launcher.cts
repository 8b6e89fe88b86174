#!/usr/bin/env node
/*
 * Starts the bundle from the bytecode that the build saved, which takes a third off a small report.
 * Under another version of Node there is none, and V8 compiles the source as usual.
 */
import fs = require("node:fs");
import path = require("node:path");
import url = require("node:url");
import vm = require("node:vm");

const filename = path.join(__dirname, "bundle.js");
const bytecodePath = path.join(__dirname, `bundle-${process.version}-${process.platform}-${process.arch}.bytecode`);
const cachedData = fs.existsSync(bytecodePath) ? fs.readFileSync(bytecodePath) : undefined;
// The bundle is ASCII, and this is the quickest way to read that.
const script = new vm.Script(fs.readFileSync(filename, "latin1"), { filename, cachedData });

/** The build runs a report through this, and saves what V8 had compiled by its end. */
export = (): void => fs.writeFileSync(bytecodePath, script.createCachedData());

script.runInThisContext()(require, url.pathToFileURL(filename).href, (specifier: string) => import(specifier));
