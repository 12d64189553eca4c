export { type Colour, Picture, type PixelPoint as Spot } from "../../reports/picture.js";
