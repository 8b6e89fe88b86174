/* Runs the built command line with this process's arguments, and saves its bytecode when it exits. */
process.on("exit", require("../dist/main.cjs"));
