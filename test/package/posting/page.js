// Runs the compiled tour and posts what it finds, or its error, to the test's server.
async function findings() {
  const { createEngine, tour } = await import("../tour.js");
  return { isolated: crossOriginIsolated, ...(await tour(await createEngine({ threads: 2 }))) };
}

findings()
  .catch((error) => ({ error: `${error}\n${error.stack}` }))
  .then((answer) => fetch("./", { method: "POST", body: JSON.stringify(answer) }));
