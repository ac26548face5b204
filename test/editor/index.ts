import Mocha from 'mocha';

/** What VS Code calls, under either launcher. */
export async function run() {
  const mocha = new Mocha({ timeout: 60_000, color: false, grep: process.env.TEST_TITLES });
  // The suite is bundled in with this file, so mocha's globals must be there before it loads.
  mocha.suite.emit('pre-require', globalThis, '', mocha);
  await import('./extension.suite');
  await import('./tasks.suite');
  await import('./verify.suite');
  await import('./prd.suite');
  await import('./triage.suite');
  await import('./dossier.suite');
  await import('./authoring.suite');
  await import('./gating.suite');
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures) throw new Error(`${failures} editor tests failed.`);
}
