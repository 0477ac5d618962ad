// Stands in for the `when-exit` package, which `atomically` imports. That one answers a signal by sending it to its
// own process again, and on Windows this ends a process at once: Ctrl-C would stop no server and close no trace.
export default (callback) => process.once('exit', callback);
