export { type Fog, Sight, type SightOptions } from "./sight.js";
