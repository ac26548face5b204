import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { buildGraph } from '../../../src/core/graph/buildGraph';
import { Project } from '../../../src/core/project/project';
import { createHost } from '../../../src/node/host';
import { callsIn } from '../../support/dossiers';
import { folderWith, open, runtime } from '../../support/projects';

const PYTHON = {
  'app/__init__.py': 'from .store import Store as Shelf\n',
  'app/json.py': 'def dumps(): pass\n',
  'app/store.py': `class Base:
    def close(self): pass
class Store(Base):
    def __init__(self): pass
    def save(self, item): self.close()
    def print(self, text): pass
def opened() -> "Store | None": pass
`,
  'app/main.py': `import json
from rich.console import Console
from app import Shelf, store
console = Console()
def helper(): pass
def lexical(): helper()
def shadowed(helper): helper()
def outside(): console.print("x"); json.dumps(); "".save(1)
def built(): Shelf().save(1)
def returned():
    shelf = store.opened()  # a comment (
    shelf.save(1)
def listed(all: list[Shelf]):
    for each in all: each.close()
def likely(thing): thing.save(1)
def doubtful(thing): thing.close()
class Holder:
    def __init__(self, shelf: Shelf): self.shelf = shelf
    def put(self): self.shelf.save(1)
`,
};

describe('the code graph', () => {
  it('resolves Python calls by each rule, and stops at what is outside or shadowed', async () => {
    assert.deepEqual(await callsIn(PYTHON), [
      'Holder.put -> Store.save typed',
      'Store.save -> Base.close self',
      'built -> Store import',
      'built -> Store.__init__ import',
      'built -> Store.save typed',
      'doubtful -> Base.close name-only',
      'lexical -> helper lexical',
      'likely -> Store.save imported-owner',
      'listed -> Base.close typed',
      'returned -> Store.save typed',
      'returned -> opened import',
    ]);
  });

  it('follows TypeScript through re-exports, aliases, workspaces and CommonJS', async () => {
    const calls = await callsIn({
      'tsconfig.json': '{ /* aliases */ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
      'kit/package.json': '{ "name": "@lockers/kit" }',
      'kit/src/index.ts': 'export default function () {}',
      'src/lib/index.ts': "export * from './door.js';\nexport { fetch as get } from './door.js';",
      'src/lib/door.ts': `export class Door { constructor() {} open() { this.#latch(); } #latch = () => {}; }
export const fetch = async (): Promise<Door> => new Door();`,
      'src/old.cjs': 'function legacy() {}\nmodule.exports = { legacy };',
      'src/main.tsx': `import kit from '@lockers/kit';
import { get, Door } from '@/lib';
import { open } from 'node:fs';
const { legacy } = require('./old.cjs');
const Panel = () => null;
async function awaited() { const door = await get(); door?.open(); }
function others({ get }) { kit(); legacy(); fetch(); open(); get(); return <Panel />; }
class Bank { constructor(private door: Door) {} open() { this.door.open(); } }`,
    });
    assert.deepEqual(calls, [
      'Bank.open -> Door.open typed',
      'Door.open -> Door.#latch self',
      'awaited -> Door.open typed',
      'awaited -> fetch import',
      'fetch -> Door lexical',
      'fetch -> Door.constructor lexical',
      'others -> Panel lexical',
      'others -> default import',
      'others -> legacy import',
    ]);
  });

  it('follows Rust through crates, impl blocks, results and macros', async () => {
    const calls = await callsIn({
      'parts/Cargo.toml': '[package]\nname = "door-parts"\n',
      'parts/src/lib.rs': 'pub mod latch;\npub use latch::Latch;',
      'parts/src/latch.rs': `pub struct Latch;
impl Latch { pub fn new() -> Result<Self, ()> { Self::oil(); Ok(Latch) } fn oil() {} pub fn lift(&self) {} }
pub fn count() -> u8 { 1 }`,
      'app/src/main.rs': `use door_parts::{latch::{self}, Latch};
fn main() -> Result<(), ()> { let latch = Latch::new()?; latch.lift(); latch::count(); Vec::new(); Ok(()) }
#[cfg(test)]
mod tests { use super::*; #[test] fn counts() { assert_eq!(latch::count(), 1); super::main(); } }`,
    });
    assert.deepEqual(calls, [
      'Latch.new -> Latch.oil self',
      'main -> Latch.lift typed',
      'main -> Latch.new import',
      'main -> count import',
      'tests.counts -> count import',
      'tests.counts -> main import',
    ]);
  });

  it('follows Go through packages, receivers and embedding', async () => {
    const calls = await callsIn({
      'go.mod': 'module example.com/lockers\n',
      'door/door.go':
        'package door\ntype part struct{}\ntype Door struct{ part }\nfunc New() (*Door, error) { return nil, nil }\nfunc (p part) Oil() {}',
      'door/open.go': 'package door\nfunc (d *Door) Open() { d.Oil(); New() }',
      'main.go':
        'package main\nimport ("errors"; "example.com/lockers/door")\nfunc main() { d, _ := door.New(); d.Open(); errors.New("x") }',
    });
    assert.deepEqual(calls, [
      'Door.Open -> New lexical',
      'Door.Open -> part.Oil self',
      'main -> Door.Open typed',
      'main -> New import',
    ]);
  });

  it('follows Java through packages, builders and namesakes', async () => {
    const calls = await callsIn({
      'a/Builder.java':
        'package x.a; public class Builder { public Builder() {} public Builder tall() { return this; } public void build() { tall(); } public static void of() {} }',
      'b/Builder.java': 'package x.b; public class Builder { public void make() {} }',
      'c/Main.java': `package x.c; import x.a.Builder; import static x.a.Builder.of;
class Main { x.b.Builder other; void run() { new Builder().tall().build(); of(); other.make(); } }`,
    });
    assert.deepEqual(calls, [
      'Builder.build -> Builder.tall lexical',
      'Main.run -> Builder import',
      'Main.run -> Builder.Builder import',
      'Main.run -> Builder.build typed',
      'Main.run -> Builder.make typed',
      'Main.run -> Builder.of import',
      'Main.run -> Builder.tall typed',
    ]);
  });

  it('keeps to the scope of loop variables, callbacks and overloads', async () => {
    const calls = await callsIn({
      'a.py':
        'def f(): pass\ndef inside(all): return [f() for f in all]\ndef after(all): [f for f in all]; f()',
      'a.js':
        'function g() {}\nclass A { m() {} n(xs) { for (const g of xs) g(); xs.map(function () { this.m(); }); } o(xs) { for (const g of xs); g(); } }',
      'A.java': 'class P { void save() {} } class Q extends P { void save(int n) { save(); } }',
    });
    assert.deepEqual(calls, ['A.o -> g lexical', 'Q.save -> P.save lexical', 'after -> f lexical']);
  });

  it('reads CommonJS lists, wrapped components, and Go with no go.mod', async () => {
    const calls = await callsIn({
      'm.js': 'function two() {}\nmodule.exports = { deux: two };',
      'n.js': "const deux = require('./m').deux;\nconst Button = memo(() => deux());",
      'store/s.go': 'package store\nfunc New() {}',
      'main.go': 'package main\nimport "example.com/p/store"\nfunc main() { store.New() }',
    });
    assert.deepEqual(calls, ['Button -> two import', 'main -> New import']);
  });

  it('never links across languages, guesses among namesakes, or follows a circle', async () => {
    const calls = await callsIn({
      'a.py':
        'from b import x\nclass A(A):\n  def twice(self): pass\nclass B:\n  def twice(self): pass\ndef f(it): it.twice(); it.once(); x()',
      'b.py': 'from a import x\nfrom b import *',
      'c.js': 'class C { once() {} }',
    });
    assert.deepEqual(calls, []);
  });

  it('is the same for files saved with CRLF and a byte order mark', async () => {
    const resaved = Object.entries(PYTHON).map(([path, text]) => [
      path,
      `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    ]);
    assert.deepEqual(
      await buildGraph(open(folderWith(Object.fromEntries(resaved)))),
      await buildGraph(open(folderWith(PYTHON))),
    );
  });

  it('parses only what changed, and equals a clean build after any edits', async () => {
    const paths = Object.keys(PYTHON);
    const edit = fc.tuple(fc.constantFrom(...paths), fc.option(fc.tuple(fc.nat(500), fc.nat(60))));
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { maxLength: 4 }), async (edits) => {
        const sandbox = folderWith(PYTHON);
        let parses = 0;
        const readCode = (...args) => (parses++, runtime.readCode(...args));
        const host = createHost(sandbox.root, { ...runtime, readCode });
        await buildGraph(new Project(host));
        for (const [path, cut] of edits) {
          if (cut)
            sandbox.write({
              [path]: PYTHON[path].slice(0, cut[0]) + PYTHON[path].slice(cut[0] + cut[1]),
            });
          else rmSync(join(sandbox.root, path), { force: true });
          parses = 0;
          const incremental = await buildGraph(new Project(host));
          assert.ok(parses <= 1);
          assert.equal(
            JSON.stringify(incremental),
            JSON.stringify(await buildGraph(open(sandbox))),
          );
        }
      }),
      { numRuns: 20 },
    );
  });
});
