import { markOf, MODEL_REVIEWS_FILE, placesOf } from '../../src/core/findings/modelReviews';
import { open } from './projects';

/** Stores a model's finding about the quoted words, as `model-review apply` does. */
export function storeModelFinding(sandbox, path, rule, quote) {
  const file = open(sandbox).file(path);
  const [{ passage }] = placesOf(file, quote);
  const findings = [{ rule, quote, passage, issue: 'It is doubtful.' }];
  const reviews = [{ file: path, text: markOf(file.text), rules: [rule], findings }];
  return sandbox.write({ [MODEL_REVIEWS_FILE]: JSON.stringify({ version: 1, reviews }) });
}
