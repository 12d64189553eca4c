// Reads the public API out of the built declarations.

import { isIdentifier, isSourceFile, isVariableDeclaration } from "typescript/ast/is";
import { API, SymbolFlags } from "typescript/sync";
import { projectPath } from "../helpers.js";
import { ENTRIES } from "./tools.js";

const byName = (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name));

function withoutNoise(declaration: string) {
  const code = declaration.replace(/\/\*\*[\s\S]*?\*\/ ?/g, "").replace(/^(export )?(declare )?/, "");
  const lines = code.split("\n").filter((line) => !/^\s*(#private;|private .*)?$/.test(line));
  return lines.map((line) => line.replace(/^ +/, (indent) => indent.slice(indent.length / 2))).join("\n");
}

function identifiersIn(node, found = []) {
  if (isIdentifier(node)) found.push(node);
  node.forEachChild((child) => void identifiersIn(child, found));
  return found;
}

function readSections(checker) {
  const original = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const statementsOf = (symbol) =>
    symbol.declarations
      .filter(({ path }) => path.includes("/dist/types/"))
      .map((handle) => handle.resolve())
      .map((node) => (isVariableDeclaration(node) ? node.parent.parent : node))
      .filter((node) => node.parent && isSourceFile(node.parent));
  const describe = (symbol, name = symbol.name) => {
    const texts = statementsOf(symbol).map((node) => withoutNoise(node.getText()));
    const renamed = name === symbol.name ? [] : [`// Exported as ${name}:`];
    return { name, text: [...renamed, ...texts].join("\n"), comment: symbol.getDocumentationComment(checker) };
  };

  const reached = new Set();
  const sections = ENTRIES.map(({ name, types }) => {
    const exported = checker.getExportsOfModule(checker.getSymbolOfSourceFile(projectPath(types)));
    for (const symbol of exported) reached.add(original(symbol));
    return { name, exports: exported.map((symbol) => describe(original(symbol), symbol.name)).sort(byName) };
  });

  // A type that an export mentions is part of the promise, though nobody can import it.
  const exportCount = reached.size;
  for (const symbol of reached) {
    const mentioned = checker.getSymbolAtLocation(statementsOf(symbol).flatMap((node) => identifiersIn(node)));
    for (const other of mentioned.filter(Boolean).map(original)) if (statementsOf(other).length > 0) reached.add(other);
  }
  const unnamed = [...reached].slice(exportCount).map((symbol) => describe(symbol));
  return { entries: sections, unnamed: unnamed.sort(byName) };
}

/** Each entry's exports, and the declarations that they mention but no entry exports, all as `{ name, text, comment }`. */
export function readDeclarations() {
  const compiler = new API();
  try {
    const roots = ENTRIES.map(({ types }) => projectPath(types));
    const { options } = compiler.parseCommandLine(["--module", "nodenext"]);
    return readSections(compiler.createProgram(roots, options).getProject().checker);
  } finally {
    compiler.close();
  }
}
