import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";

/** A line for each export of each entry point, and for each member of every type of ours that those name. */
export function librarySurface(): string[] {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const entries = Object.entries<{ types?: string }>(exports);
  const files = entries.flatMap(([, { types }]) => (types ? resolve(types) : []));
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, strict: true, types: [] });
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true });
  const print = (node: ts.Node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/\s+/g, " ");
  const lines: string[] = [];
  const seen = new Set<ts.Node>();

  function describe(named: ts.Symbol | undefined): void {
    const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
    for (const node of symbol?.declarations ?? []) {
      const { fileName } = node.getSourceFile();
      // Generated types follow the schema, which has lines of its own.
      if (seen.has(node) || !fileName.startsWith(resolve("dist")) || fileName.includes(".generated."))
        continue;
      seen.add(node);
      const { name } = symbol!;
      let parts: readonly ts.Node[] = [];
      if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
        const members = [...node.members].filter((member) => !/^(private |#)/.test(print(member)));
        parts = [...(node.heritageClauses ?? []), ...members];
        // A new member that is not optional breaks the callers who make one.
        const needed = members.filter((member) => ts.isPropertySignature(member) && !member.questionToken);
        if (/(Options|Record|Scores|Problems?)$/.test(name))
          lines.push(`type ${name} needs: ${needed.map((member) => print(member.name!)).join(" ")}`.trim());
      } else if (ts.isTypeAliasDeclaration(node)) {
        parts = ts.isUnionTypeNode(node.type) ? node.type.types : [node.type];
      } else if (ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node)) {
        // A validator's type is zod's business. What it accepts has lines of its own.
        parts = print(node).includes("z.Zod") ? [] : [node];
      }
      for (const part of parts) {
        lines.push(
          `type ${name}: ${print(part)
            .trim()
            .replace(/^export declare |;$/g, "")}`,
        );
        follow(part);
      }
    }
  }

  function follow(node: ts.Node): void {
    if (ts.isIdentifier(node)) describe(checker.getSymbolAtLocation(node));
    node.forEachChild(follow);
  }

  for (const [path, { types }] of entries) {
    const entry = `framespan${path.slice(1)}`;
    lines.push(`entry ${entry}`);
    if (!types) continue;
    const module = checker.getSymbolAtLocation(program.getSourceFile(resolve(types))!)!;
    for (const symbol of checker.getExportsOfModule(module)) {
      lines.push(`export ${entry} ${symbol.name}`);
      describe(symbol);
    }
  }
  return lines;
}
