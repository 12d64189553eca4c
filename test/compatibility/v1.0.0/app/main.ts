import { createEngine, tour } from "./tour.js";

using engine = await createEngine({ threads: 2 });
console.log(JSON.stringify(await tour(engine)));
