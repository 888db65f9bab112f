// Runs in the sandboxed frame, and passes the page's messages on to the worker.
//
// A busy worker reads no messages, and a static host allows no shared memory. So each request comes
// with the address of an empty blob, which the worker asks for now and then, and a stop revokes it.

let worker;
let token = "";

addEventListener("message", ({ source, data, ports }) => {
  if (source !== parent) return;
  URL.revokeObjectURL(token);
  if (data.program) {
    worker = new Worker(URL.createObjectURL(new Blob([data.program], { type: "text/javascript" })));
    worker.postMessage(data.module, ports);
  } else if (data.request) {
    token = URL.createObjectURL(new Blob(["."]));
    worker.postMessage({ ...data.request, token });
  }
});
