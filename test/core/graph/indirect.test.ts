import assert from 'node:assert/strict';
import { buildGraph } from '../../../src/core/graph/buildGraph';
import { edgesIn } from '../../support/dossiers';
import { folderWith, open } from '../../support/projects';

const withoutRules = async (files, kind = 'call') =>
  (await edgesIn(files, kind))
    .filter((edge) => !edge.endsWith(' name-only'))
    .map((edge) => edge.replace(/ \S+$/, ''));

/** What `use` calls, given a module `lib` that can see the functions `f` and `g`. */
async function calledBy(library, imports, body) {
  const calls = await withoutRules({
    'lib.tsx': `function f() {}\nfunction g() {}\n${library}`,
    'use.tsx': `import ${imports} from './lib';\nfunction use(key) { ${body} }`,
  });
  return calls.filter((call) => call.startsWith('use -> ')).map((call) => call.slice(7));
}

function follows(title, cases) {
  describe(title, () => {
    for (const [library, imports, body, expected] of cases)
      it(`${library} … ${body}`.replace(/\s+/g, ' '), async () =>
        assert.deepEqual(await calledBy(library, imports, body), expected),
      );
  });
}

describe('the code graph follows', () => {
  follows('aliases', [
    ['export const a = f;', '{ a }', 'a();', ['f']],
    ['export { f as a };', '{ a }', 'a();', ['f']],
    ['export default f;', 'a', 'a();', ['f']],
    ['const b = f; export const a: Handler = b as Handler;', '{ a }', 'a();', ['f']],
    ['export { f };', '{ f }', 'const local = f; local();', ['f']],
    ['export const a = f.bind(null);', '{ a }', 'a();', ['f']],
    ['export { f, g };', '{ f, g }', 'f.call(null); g.apply(null, []);', ['f', 'g']],
    ['export { f, g };', '* as all', 'const { f: one, g } = all; one(); g();', ['f', 'g']],
    ['export class A { run = f; }', '{ A }', 'new A().run();', ['A', 'f']],
    ['export const a = f();', '{ a }', 'a();', []],
    ['export { f };', '{ f }', 'const run = (f) => f();', []],
    ['export const a = b, b = a;', '{ a }', 'a();', []],
  ]);

  follows('object members', [
    ['export const o = { a: f, g };', '{ o }', 'o.a(); o.g();', ['f', 'g']],
    ['export const o = { a: f } as const;', '{ o }', 'o.a();', ['f']],
    ['export const o: Api = Object.freeze({ a: f });', '{ o }', 'o?.a();', ['f']],
    ['export const o = { a() {} } satisfies Api;', '{ o }', 'o.a();', ['o.a']],
    [
      'export const o = { in: { a: () => 1, f } };',
      '{ o }',
      'o.in.a(); o.in.f();',
      ['f', 'o.in.a'],
    ],
    ['export default { f, a() {} };', 'o', 'o.f(); o.a();', ['default.a', 'f']],
    ['const b = { f, a: f }; export const o = { ...b, a: g };', '{ o }', 'o.a();', ['g']],
    ['const b = { f }; export const o = { ...b };', '{ o }', 'o.f();', ['f']],
    ['export const o = { a: f };', '{ o }', 'const { a } = o; a();', ['f']],
    ['export const o = {}; o.a = () => 1; o.b = f;', '{ o }', 'o.a(); o.b();', ['f', 'o.a']],
    ['export const make = () => ({ a() {}, f });', '{ make }', 'make().a();', ['make', 'make.a']],
    [
      'export function useDoor(): Door { const shut = () => 1; if (!f) return null; return { shut }; }',
      '{ useDoor }',
      'const { shut } = useDoor(key); shut();',
      ['useDoor', 'useDoor.shut'],
    ],
    [
      'function make() { const send = () => 1; send.to = () => 2; return send as Api; } export default make();',
      'api',
      'api(); api.to();',
      ['make.send', 'make.send.to'],
    ],
    [
      'class Door { shut() {} } interface Kit { door: Door } export const o: Kit = { door: unknown() };',
      '{ o }',
      'o.door.shut();',
      ['Door.shut'],
    ],
    ['export const o = { a: f }, p = { a: g };', '{ p }', 'p.a();', ['g']],
    ['export const o = { a: f };', '{ o }', 'o.g(); o[key]();', []],
    [
      'export function pick(x) { if (x) return { a: f }; return { a: g }; }',
      '{ pick }',
      'pick().a();',
      ['pick'],
    ],
  ]);

  const STORE = 'export const useS = create((set, get) => ({ n: [], add: () => set(1), f }));';
  follows('stores', [
    [STORE, '{ useS }', 'useS.getState().add();', ['useS.add']],
    [STORE, '{ useS }', 'const { add, f } = useS(); add(); f();', ['f', 'useS', 'useS.add']],
    [STORE, '{ useS }', 'const go = useS((s) => s.add); go();', ['useS', 'useS.add']],
    [
      STORE,
      '{ useS }',
      'const { add } = useS(useShallow((s) => ({ add: s.add, n: s.n }))); add();',
      ['useS', 'useS.add'],
    ],
    [STORE, '{ useS }', 'const { add } = useS((s) => ({ add: s.other })); add();', ['useS']],
    [STORE, '{ useS }', 'const list = useS((s) => s.n.slice()); list.add();', ['useS']],
    [
      `export const useS = create<State>()(devtools(persist((set) => ({ add() {} }), {
        partialize: (s) => ({ n: s.n }) })));`,
      '{ useS }',
      'useS.getState().add();',
      ['useS.add'],
    ],
    [
      'const slice = (set) => ({ add: () => 1 }); export const useS = create((...a) => ({ ...slice(...a) }));',
      '{ useS }',
      'useS.getState().add();',
      ['slice.add'],
    ],
    [
      "export const useS = defineStore('s', { state: () => ({ n: f }), actions: { add() {} } });",
      '{ useS }',
      'useS().add();',
      ['useS', 'useS.add'],
    ],
    [
      "export const useS = defineStore('s', () => { function add() { return { f }; } return { add }; });",
      '{ useS }',
      'useS().add();',
      ['useS', 'useS.add'],
    ],
  ]);

  follows('wrapped components', [
    ['export const A = memo(f);', '{ A }', 'return <A />;', ['f']],
    [
      'export const A = React.memo(React.forwardRef<X, Y>((p, ref) => null));',
      '{ A }',
      'return <A />;',
      ['A'],
    ],
    [
      'export const A = forwardRef(function Inner() {}) as Button;',
      '{ A }',
      'return <A />;',
      ['A'],
    ],
    ['export default memo(f, g);', 'A', 'return <A />;', ['f']],
    ['export default memo(function Card() {});', 'A', 'return <A />;', ['Card']],
    ['function B() {} export default connect(f, g)(withRouter(B));', 'A', 'return <A />;', ['B']],
    ['export function A() {} function B() {} A.Item = B;', '{ A }', 'return <A.Item />;', ['B']],
    [
      'export default function B() {}',
      '{}',
      "const A = lazy(() => import('./lib')); return <A />;",
      ['B'],
    ],
    ['export const a = debounce(f, 100);', '{ a }', 'a();', ['f']],
    ['export const a = withLock(f);', '{ a }', 'a();', []],
    ['export const a = memo(f).other(g);', '{ a }', 'a();', []],
  ]);

  it("`this` in an object's methods, but not in its arrow functions, and a store's `get`", async () => {
    const calls = await withoutRules({
      'a.ts': `class A { m() {} n() { const o = { m() {}, own() { this.m(); }, outer: () => this.m() }; } }
const useS = create((set, get) => ({ add() {}, twice: () => get().add() }));
function m() {}
const p = { m: () => m() };`,
      'b.cjs': 'module.exports = { open() {}, shut: () => 1 };',
      'c.cjs': "const door = require('./b.cjs');\nfunction use() { door.open(); door.shut(); }",
    });
    assert.deepEqual(calls, [
      'A.n.o.outer -> A.m',
      'A.n.o.own -> A.n.o.m',
      'p.m -> m',
      'use -> open',
      'use -> shut',
      'useS.twice -> useS.add',
    ]);
  });

  it('Go interfaces to the types that have all of their methods, with the same types', async () => {
    const files = {
      'go.mod': 'module example.com/depot\n',
      'shelf/shelf.go': `package shelf
type Book struct{}
type Finder interface{ Find(row, place int) (*Book, error) }
type Keeper interface { Finder; Keep(b *Book) }
type hidden interface{ dust() }`,
      'kinds/kinds.go': `package kinds
import "example.com/depot/shelf"
type Rack struct{}
func (r *Rack) Find(a int, b int) (found *shelf.Book, err error) { return }
func (r *Rack) dust() {}
type Vault struct{ Rack }
func (v Vault) Keep(*shelf.Book) {}
type Index struct{}
func (i Index) Find(title, author string) (*shelf.Book, error) { return nil, nil }
type Bin struct{}
func (b Bin) Keep(book *shelf.Book) {}
type Desk struct{ keeper shelf.Keeper; rack *Rack }
func (d *Desk) Look() { d.keeper.Find(1, 2); d.rack.dust() }
func Store(it any) { if keeper, ok := it.(shelf.Keeper); ok { keeper.Keep(nil) } }`,
    };
    assert.deepEqual(await withoutRules(files), [
      'Desk.Look -> Finder.Find',
      'Desk.Look -> Rack.dust',
      'Store -> Keeper.Keep',
    ]);
    assert.deepEqual(await withoutRules(files, 'inherits'), [
      'Finder.Find -> Rack.Find',
      'Keeper -> Finder',
      'Keeper.Keep -> Vault.Keep',
      'Rack -> Finder',
      'Vault -> Finder',
      'Vault -> Keeper',
      'Vault -> Rack',
    ]);
  });

  describe("Python's __all__", () => {
    const DEFINITIONS = 'def one(): pass\ndef two(): pass\ndef _three(): pass\n';
    for (const [listing, expected] of [
      ['', ['one', 'two']],
      ['__all__ = ["one", "_three"]', ['_three', 'one']],
      ["__all__: list[str] = (\n    'two',  # 'one'\n)", ['two']],
      ['__all__ = ["one"]\n__all__ += ["two"]\n__all__.append("_three")', ['_three', 'one', 'two']],
      ['__all__ = []\n__all__.extend(["two"])', ['two']],
      ['__all__ = ["one"] + other.__all__', ['one', 'two']],
    ])
      it(`in ${JSON.stringify(listing)}`, async () => {
        const files = {
          'kit/parts.py': `${DEFINITIONS}${listing}\n`,
          'kit/__init__.py': '',
          'use.py': 'from kit.parts import *\ndef use(): one(); two(); _three()\n',
        };
        const { symbols } = await buildGraph(open(folderWith(files)));
        assert.deepEqual(
          await withoutRules(files),
          expected.map((name) => `use -> ${name}`),
        );
        assert.deepEqual(
          symbols
            .filter(({ path, isExported }) => path !== 'use.py' && isExported)
            .map(({ name }) => name),
          expected,
        );
      });

    it('through a package, to the module that lists the name', async () => {
      const { edges } = await buildGraph(
        open(
          folderWith({
            'kit/a.py': '__all__ = ["load"]\ndef load(): pass\n',
            'kit/b.py': '__all__ = []\ndef load(): pass\n',
            'kit/c.py': 'def load(): pass\n',
            'kit/__init__.py': 'from .c import *\nfrom .a import *\nfrom .b import *\n',
            'use.py': 'import kit\ndef use(): kit.load()\n',
          }),
        ),
      );
      assert.deepEqual(
        edges.map(({ to }) => to),
        ['kit/a.py#load'],
      );
    });
  });

  it('functions that are passed or stored as values, in each language', async () => {
    const uses = await withoutRules(
      {
        'a.py': `def job(): pass
def told():
    """Not job, and not (job)."""
    print("x, job)")
def shadowed(job): run(job)
def aliased():
    same = job
    same()
def queued(): run(target=job)
class A:
    def step(self): pass
    def start(self): run(self.step)
`,
        'b.tsx': `import { other } from './c';
function click() {}
const TABLE = { click };
function keyed(): { click: number } { return { click: 1 }; }
function chosen(x) { return x ? click : null; }
function View({ other }) { return <a onClick={click} onBlur={other} />; }`,
        'c.ts': 'export function other() {}',
        'd.go': 'package d\nfunc serve() {}\nfunc route() { _ = Command{Run: serve} }',
        'e.rs': 'fn parse() {}\nfn all() { lines.map(parse); }',
        'F.java': 'class F { void tick() {} void every() { run(this::tick); } }',
      },
      'uses',
    );
    assert.deepEqual(uses, [
      '<module> -> click',
      'A.start -> A.step',
      'F.every -> F.tick',
      'View -> click',
      'all -> parse',
      'chosen -> click',
      'queued -> job',
      'route -> serve',
    ]);
  });
});
