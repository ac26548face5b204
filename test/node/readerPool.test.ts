import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { repositoryRoot, wasmFolder } from '../../scripts/paths';
import { CODE_READERS } from '../../src/core/service/codeReaders';
import { testFileReader } from '../../src/core/tests/testFile';
import { SourceFile } from '../../src/core/text/sourceFile';
import { readerPool } from '../../src/node/readerPool';
import { treeSitter } from '../../src/node/syntax';

const WORKER = join(repositoryRoot, 'dist', 'readerWorker.js');
const PADDING = `# ${'so that a thread is worth starting '.repeat(900)}\n`;
/** Enough for three threads, and each with another test. */
const FILES = Array.from(
  { length: 48 },
  (_, n) => new SourceFile(`test_${n}.py`, `${PADDING}def test_${n}():\n    assert f(${n})\n`),
);

/** As JSON, which is how facts cross threads and are cached. */
async function readAll(readCode, readers = CODE_READERS) {
  const facts = FILES.flatMap((file) => readers.map((reader) => readCode(reader, file)));
  return JSON.stringify(await Promise.all(facts));
}

describe('the pool of code readers', () => {
  let expected;
  before(async () => {
    const syntax = treeSitter(wasmFolder);
    expected = await readAll((reader, file) => reader.read(file.copy(), syntax));
  });

  for (const [when, script, threads] of [
    ['on this thread alone', WORKER, 0],
    ['with three more threads', WORKER, 3],
    ['when no thread can start', `${WORKER}.missing`, 3],
  ])
    it(`gives each reader its own facts of each file ${when}`, async () => {
      const readCode = readerPool(wasmFolder, script, threads);
      assert.equal(await readAll(readCode), expected);
      assert.equal(await readAll(readCode), expected);
    });

  it('leaves work to other threads', async () => {
    let readHere = 0;
    const slow = async (...args) => {
      readHere++;
      await setTimeout(300);
      return testFileReader.read(...args);
    };
    await readAll(readerPool(wasmFolder, WORKER, 1), [{ kind: testFileReader.kind, read: slow }]);
    assert.ok(readHere < FILES.length);
  });

  it("gives a reader's error to its caller, and to no other", async () => {
    const readCode = readerPool(wasmFolder, WORKER, 1);
    const broken = { kind: 'broken', read: () => Promise.reject(new Error('out of order')) };
    const refused = assert.rejects(readCode(broken, FILES[0]), /out of order/);
    assert.equal(await readAll(readCode), expected);
    await refused;
  });

  it('rejects for a file whose text cannot be read', async () => {
    const file = new SourceFile('test_gone.py', () => assert.fail('it is gone'));
    await assert.rejects(readerPool(wasmFolder, WORKER, 0)(testFileReader, file), /it is gone/);
  });
});
