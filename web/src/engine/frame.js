// Runs in the sandboxed frame, and passes the page's messages on to the worker.
//
// A busy worker reads no messages, and a static host allows no shared memory. So each request comes
// with the address of an empty blob, which the worker asks for now and then, and a stop revokes it.

let worker;
let token = "";

/** The first worker sends it before any rules run, so that later ones start at once. */
let compiled;

function startWorker({ program, module }, ports) {
  worker?.terminate();
  const isFirst = worker === undefined;
  worker = new Worker(URL.createObjectURL(new Blob([program], { type: "text/javascript" })));
  // An error of the code that runs in it has a message. A worker that is refused has none.
  worker.addEventListener("error", ({ message }) => message || parent.postMessage("refused", "*"));
  if (isFirst) worker.addEventListener("message", ({ data }) => (compiled = data), { once: true });
  worker.postMessage(compiled ?? module, ports);
}

addEventListener("message", ({ source, data, ports }) => {
  if (source !== parent) return;
  URL.revokeObjectURL(token);
  if (data.program) {
    startWorker(data, ports);
  } else if (data.request) {
    token = URL.createObjectURL(new Blob(["."], { type: "text/plain" }));
    worker.postMessage({ ...data.request, token });
  }
});
