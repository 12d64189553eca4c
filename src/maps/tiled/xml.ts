// Puts Tiled's XML maps, tilesets and templates into the shape of their JSON twins.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { describe } from "../../support/checks.js";
import { fileError, messageOf } from "../../support/errors.js";
import { parseJson, type TextFile } from "../files.js";
import { MAX_NESTING } from "../limits.js";

interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

type Fields = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

function parseElements(text: string, stopNodes: string[]): Element[] {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    htmlEntities: true,
    maxNestedTags: 2 * MAX_NESTING,
    stopNodes,
  });
  return elementsOf(parser.parse(text));
}

function elementsOf(nodes: Fields[]): Element[] {
  return nodes.flatMap((node) => {
    const tag = Object.keys(node).find((key) => Array.isArray(node[key]));
    if (tag === undefined) return [];
    const inner = node[tag] as Fields[];
    const text = inner.map((child) => child["#text"] ?? "").join("");
    return [{ tag, attributes: (node[":@"] ?? {}) as Element["attributes"], children: elementsOf(inner), text }];
  });
}

const childrenOf = (element: Element, tag: string): Element[] => element.children.filter((child) => child.tag === tag);

function propertiesOf(element: Element): Fields[] {
  return childrenOf(element, "properties")
    .flatMap((list) => childrenOf(list, "property"))
    .map(({ attributes, text }) => ({ value: text, ...attributes }));
}

function tilesetOf(element: Element): Fields {
  const tiles = childrenOf(element, "tile").map((tile) => ({ ...tile.attributes, properties: propertiesOf(tile) }));
  return { ...element.attributes, tiles };
}

/** `<data>` arrives as raw text, since the parser would spend a node on each tile and a string on each character. */
function dataOf({ attributes, text }: Element): Fields {
  const inner = text.replace(/<!--.*?(?:-->|$)|<!\[CDATA\[|\]\]>/gs, "");
  if (!inner.includes("<chunk")) return { ...attributes, data: inner.trim() === "" ? undefined : inner };
  const chunks = parseElements(inner, ["chunk"]).filter(({ tag }) => tag === "chunk");
  return { ...attributes, chunks: chunks.map((chunk) => ({ ...chunk.attributes, data: chunk.text })) };
}

function layersOf(parent: Element): Fields[] {
  return parent.children
    .filter(({ tag }) => LAYER_TYPES.has(tag))
    .map((layer) => ({
      ...layer.attributes,
      ...childrenOf(layer, "data").map(dataOf)[0],
      type: LAYER_TYPES.get(layer.tag),
      objects: childrenOf(layer, "object").map(({ attributes }) => attributes),
      layers: layersOf(layer),
    }));
}

function fieldsOf(root: Element): Fields {
  if (root.tag === "tileset") return tilesetOf(root);
  if (root.tag === "template") return { object: childrenOf(root, "object")[0]?.attributes };
  return { ...root.attributes, tilesets: childrenOf(root, "tileset").map(tilesetOf), layers: layersOf(root) };
}

/** A Tiled file in either syntax, whatever its name's ending. */
export function parseTiledFile({ file, text }: TextFile, kind: "map" | "tileset" | "template"): unknown {
  const start = text.search(/\S/);
  if (text[start] !== "<") return parseJson({ file, text });
  const xml = text.slice(start);
  const verdict = XMLValidator.validate(xml);
  if (verdict !== true)
    throw fileError(file, verdict.err.line, `this is not valid XML: ${verdict.err.msg.replace(/\s+/g, " ").slice(0, 200)}`);
  try {
    const [root] = parseElements(xml, ["..data"]);
    if (root?.tag !== kind) throw new Error(`its root element is ${describe(root?.tag)}`);
    return fieldsOf(root);
  } catch (error) {
    throw fileError(file, undefined, `this is not a Tiled ${kind}: ${messageOf(error).slice(0, 200)}.`);
  }
}
