// Jest runs this with --experimental-vm-modules, without which it refuses every import().
test("import() gives an engine and the games", async () => {
  const { createEngine } = await import("tilesim");
  const { createSeaWorld, loadSeaWorld } = await import("tilesim/sea");
  const engine = await createEngine();
  const world = await createSeaWorld(engine, { preset: "classic" });
  expect((await loadSeaWorld(engine, world.save())).hash()).toBe(world.hash());
}, 120_000);
