import assert from 'node:assert/strict';
import { buildDossier, dossierHtml, renderDossier } from '../../../src/core/engines/dossier';
import { linkBetween } from '../../../src/core/text/diskLinks';
import { shop } from '../../support/dossiers';
import { open } from '../../support/projects';

describe("a saved dossier's links", () => {
  for (const [folder, root, expected] of [
    ['/srv/shop', '/srv/shop', ''],
    ['/srv/shop/docs/notes', '/srv/shop', '../..'],
    ['/', '/srv/shop', 'srv/shop'],
    ['/srv/Shop', '/srv/shop', '../shop'],
    ['/srv/a\\b', '/srv/shop', '../shop'],
    ['C:\\shop\\docs', 'c:\\shop', '..'],
    ['c:/Work/SHOP/docs', 'C:\\work\\shop', '..'],
    ['c:\\', 'C:\\work\\shop', 'work/shop'],
    ['\\\\nas\\team\\notes', '\\\\NAS\\team\\shop', '../shop'],
    ['D:\\notes', 'c:\\my shop (old)', 'file:///c:/my%20shop%20%28old%29'],
    ['\\\\nas\\home\\notes', '\\\\nas\\team\\shop', 'file://nas/team/shop'],
  ])
    it(`lead from ${folder} to ${root}`, () => assert.equal(linkBetween(folder, root), expected));

  it('reach the project from another drive, in the markdown and on the page', async () => {
    const dossier = await buildDossier(open(shop()), 'shop/prices.py');
    const render = (toRoot) => {
      const rendered = renderDossier(dossier, { toRoot });
      return rendered.markdown + dossierHtml(dossier, rendered, toRoot);
    };
    const elsewhere = render(linkBetween('D:\\notes', 'C:\\my shop'));
    assert.match(elsewhere, /href="file:\/\/\/C:\/my%20shop\/shop\/prices\.py#L\d+"/);
    assert.equal(elsewhere.replaceAll('file:///C:/my%20shop/', '../up/'), render('../up'));
  });
});
