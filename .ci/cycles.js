// Refuses import cycles: node .ci/cycles.js [FOLDER…]
//
// The entries of each folder must stand in layers. A sub-folder counts as one entry with all that is beneath it,
// and a loose file as one by itself, so an index may stand above its neighbours and a shared file below them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix as path } from 'node:path';
import ts from 'typescript';

const roots = ['apps', 'libs', 'test'];
const exempt = /\.(spec|fixture)\.tsx?$|(^|\/)node_modules\//;
const importsShown = 5;

const isInAny = (folders, file) => folders.some((folder) => file.startsWith(`${folder}/`));

function sourceFiles() {
  return roots
    .filter((root) => existsSync(root))
    .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name}`))
    .filter((file) => /\.(tsx?|js)$/.test(file) && !exempt.test(file))
    .sort();
}

function specifierOf(node) {
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  return isDynamic ? node.arguments[0] : node.moduleSpecifier;
}

// TypeScript's quicker preProcessFile overlooks `export * as name from`.
function modulesNamedIn(file) {
  const names = [];
  const visit = (node) => {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier)) names.push(specifier.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest));
  return names;
}

/** Each import of one of the files by another, those of types included. */
function importsAmong(files) {
  const known = new Set(files);
  const aliases = ts.readConfigFile('tsconfig.json', ts.sys.readFile).config.compilerOptions.paths;
  const resolve = (from, name) => {
    const target = name.startsWith('.') ? path.join(path.dirname(from), name) : aliases[name]?.[0];
    if (target === undefined) return [];
    const stem = path.normalize(target).replace(/\.(tsx?|js)$/, '');
    const endings = ['.ts', '.tsx', '.js', '/index.ts', '/index.tsx'];
    return endings.map((ending) => stem + ending).find((file) => known.has(file)) ?? [];
  };
  return files.flatMap((from) => {
    const targets = new Set(modulesNamedIn(from).flatMap((name) => resolve(from, name)));
    return [...targets].map((to) => ({ from, to }));
  });
}

/** An import is an arrow between two entries of the deepest folder that holds both of its ends. */
function arrowsOf(imports) {
  const arrows = new Map();
  for (const { from, to } of imports) {
    const depth = from.split('/').findIndex((name, index) => name !== to.split('/')[index]);
    const [tail, head] = [from, to].map((file) => file.split('/', depth + 1).join('/'));
    if (!arrows.has(tail)) arrows.set(tail, new Map());
    arrows.get(tail).set(head, [...(arrows.get(tail).get(head) ?? []), `${from} imports ${to}`]);
  }
  return arrows;
}

/** The shortest way from an entry back to itself, as the entries passed, or undefined. */
function shortestCycle(arrows, start) {
  const ways = new Map([[start, [start]]]);
  for (const [entry, way] of ways) {
    for (const next of arrows.get(entry)?.keys() ?? []) {
      if (next === start) return way;
      if (!ways.has(next)) ways.set(next, [...way, next]);
    }
  }
  return undefined;
}

/** Each cycle as its steps, the one with the fewest imports first. That step is then set aside, to find the next. */
function* cyclesIn(arrows) {
  for (;;) {
    const [cycle] = [...arrows.keys()]
      .map((entry) => shortestCycle(arrows, entry))
      .filter((found) => found !== undefined)
      .sort((a, b) => a.length - b.length);
    if (cycle === undefined) return;
    const steps = cycle.map((tail, index) => {
      const head = cycle[(index + 1) % cycle.length];
      return { tail, head, imports: arrows.get(tail).get(head) };
    });
    const counts = steps.map(({ imports }) => imports.length);
    const weakest = counts.indexOf(Math.min(...counts));
    arrows.get(steps[weakest].tail).delete(steps[weakest].head);
    yield [...steps.slice(weakest), ...steps.slice(0, weakest)];
  }
}

function describe(steps) {
  const names = [steps[0].tail, ...steps.map(({ head }) => head)].map((entry) => path.basename(entry));
  const lines = steps.flatMap(({ imports }) =>
    imports.length > importsShown
      ? [...imports.slice(0, importsShown), `and ${imports.length - importsShown} more`]
      : imports,
  );
  return [`Import cycle in ${path.dirname(steps[0].tail)}: ${names.join(' → ')}`, ...lines].join('\n  ');
}

const folders = process.argv.slice(2).map((folder) => path.relative('.', folder));
const all = sourceFiles();
const empty = folders.find((folder) => !all.some((file) => isInAny([folder], file)));
if (empty !== undefined) {
  console.error(`"${empty}" is no folder with source files in ${roots.join(', ')}.`);
  process.exit(2);
}

const files = folders.length > 0 ? all.filter((file) => isInAny(folders, file)) : all;
for (const cycle of cyclesIn(arrowsOf(importsAmong(files)))) {
  console.error(`${describe(cycle)}\n`);
  process.exitCode = 1;
}
