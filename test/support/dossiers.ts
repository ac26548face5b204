import assert from 'node:assert/strict';
import { dossierReportSchema } from '../../src/core/engines/dossier/output/report';
import { buildGraph } from '../../src/core/graph/buildGraph';
import { cli, folderWith, open } from './projects';

/** Each call as `caller -> callee rule`, by qualified names. */
export const callsIn = (files) => edgesIn(files, 'call');

export async function edgesIn(files, wanted) {
  const { edges } = await buildGraph(open(folderWith(files)));
  const name = (id) => id.slice(id.indexOf('#') + 1);
  return edges
    .filter(({ kind }) => kind === wanted)
    .map(({ from, to, rule }) => `${name(from)} -> ${name(to)} ${rule}`)
    .sort();
}

/** Holds the output to its schema. */
export async function runDossier(sandbox, ...args) {
  const { stdout, stderr, exitCode } = await cli(sandbox, 'dossier', ...args, '--json');
  assert.notEqual(stdout, '', stderr);
  const report = dossierReportSchema.parse(JSON.parse(stdout));
  return {
    ...report,
    exitCode,
    stderr,
    names: report.objective_symbols.map((id) => id.slice(id.indexOf('#') + 1)),
    rows: (tier, ...columns) =>
      report.tiers[tier].rows.map((row) => columns.map((column) => row[column]).join(' ')),
    markdown: () => sandbox.read(report.package_path),
  };
}

export const dossier = (sandbox, target, ...flags) =>
  runDossier(sandbox, 'generate', target, ...flags);

const LOOP = (name, item) => `def ${name}(${item}s):
    total = 0
    for ${item} in ${item}s:
        if ${item}.weight > 10 and ${item}.is_open:
            total = total + ${item}.weight * 2
    return round(total / len(${item}s), 2)
`;

/** A small service with something for every tier. */
export function shop() {
  const repo = folderWith({
    'shop/__init__.py': '',
    'shop/prices.py': `from shop.money.round import cents\n\n\ndef price(item):\n    return cents(item.cost * 1)\n\n\n${LOOP('load', 'item')}`,
    'shop/money/round.py': 'import math\n\n\ndef cents(amount):\n    return math.floor(amount)\n',
    'shop/cart.py': `from .prices import price\n\n\ndef total(items):\n    return sum(price(i) for i in items) + 1\n\n\ndef checkout(items):\n    return total(items)\n\n\n${LOOP('burden', 'parcel')}`,
    'tests/test_cart.py':
      'from shop.cart import total\nfrom shop.prices import price\n\n\n@covers("REQ-0.1.0-02-01")\ndef test_price():\n    price(1)\n    price(2)\n\n\ndef test_total():\n    total([])\n',
    'docs/PRD-SHOP-1.0.0.md':
      '---\nid: PRD-SHOP-1.0.0\nsemver: 1.0.0\nstatus: Draft\n---\n# Shop\n',
    'docs/adr/ADR-0.1.0-prices.md':
      '---\nstatus: Accepted\nparent: PRD-SHOP-1.0.0\n---\n# ADR-0.1.0: Prices\n\nIt ends in `cart.checkout()`, with a `total`.\n',
    'docs/adr/OBPI-0.1.0-01-round.md':
      '# Round\n\n## Allowed Paths\n\n- `shop/money/**` — not `shop/cart.py`\n\n## Denied Paths\n\n- `cart.burden`\n',
    'docs/adr/OBPI-0.1.0-02-price.md': '# Price\n\n## Allowed Paths\n\n- shop/prices.py\n',
  }).init();
  repo.commit('Open the shop');
  for (const [step, subject] of [
    'Fix the price of sets',
    'feat: a fix-up screen',
    'Revert "a screen"',
  ].entries()) {
    repo.wait(90).replace('shop/prices.py', `* ${step + 1})`, `* ${step + 2})`);
    repo.replace('shop/cart.py', `+ ${step + 1}\n`, `+ ${step + 2}\n`).commit(subject);
  }
  return repo;
}
