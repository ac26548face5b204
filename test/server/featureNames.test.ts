import assert from 'node:assert/strict';
import { SourceFile } from '../../src/core/text/sourceFile';
import { featureNames } from '../../src/server/engines/prd/featureNames';

function namesOf(titlesByPath) {
  const files = Object.entries(titlesByPath).map(
    ([path, title]) => new SourceFile(path, title && `# ${title}\n`),
  );
  return files.map(featureNames(files));
}

describe('the name of a PRD in the Reviews tree', () => {
  it('is the feature in its title', () => {
    assert.deepEqual(
      namesOf({
        'a.md': 'Parcel returns — Specification',
        'b.md': 'Feature Specification: Labels',
        'c.md': 'Requirements Document - Pickup',
        'd.md': 'Lockers Product Requirements Document (PRD)',
        'e.md': 'Password requirements',
      }),
      ['Parcel returns', 'Labels', 'Pickup', 'Lockers', 'Password requirements'],
    );
  });

  it('comes from its path when the title names no feature', () => {
    assert.deepEqual(
      namesOf({
        '.kiro/specs/door-sensors/requirements.md': 'Requirements Document',
        '.kiro/specs/return-codes/requirements.md': 'Requirements Document',
        'docs/labels.md': '',
        'docs/prd.md': 'Product Requirements Document',
      }),
      ['door-sensors', 'return-codes', 'labels', 'Product Requirements Document'],
    );
  });

  it('begins with what tells it from its namesakes', () => {
    assert.deepEqual(
      namesOf({
        '.kiro/specs/doors/requirements.md': '要件定義書',
        '.kiro/specs/codes/requirements.md': '要件定義書',
        'web/.kiro/specs/login/requirements.md': 'Requirements Document',
        '.kiro/specs/login/requirements.md': 'Requirements Document',
        'app/.kiro/specs/login/requirements.md': 'Requirements Document',
      }),
      ['doors: 要件定義書', 'codes: 要件定義書', 'web: login', 'login', 'app: login'],
    );
  });
});
