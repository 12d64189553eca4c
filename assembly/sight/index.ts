export { findFieldOfView } from "./field";
export { canSee } from "./line";
export { packOpaque, setOpaque, setUpSight, sightBytes, VIEW_SLACK } from "./sight";
