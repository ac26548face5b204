import assert from 'node:assert/strict';
import { decode } from '../../src/node/decode';

const TEXT = '“Café” — it’s 5 €…';

describe('decoding', () => {
  const withMark = `\uFEFF${TEXT}`;
  for (const [encoding, bytes] of Object.entries({
    'UTF-8': Buffer.from(TEXT),
    'UTF-8 with a byte order mark': Buffer.from(withMark),
    'UTF-16 LE': Buffer.from(withMark, 'utf16le'),
    'UTF-16 BE': Buffer.from(withMark, 'utf16le').swap16(),
    'Windows-1252': Buffer.from('\x93Caf\xe9\x94 \x97 it\x92s 5 \x80\x85', 'latin1'),
  })) {
    it(`reads ${encoding}`, () => assert.equal(decode(bytes), TEXT));
  }
});
