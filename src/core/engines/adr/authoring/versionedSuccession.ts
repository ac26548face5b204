import { fieldSpan, frontMatterOf, setFields } from '../../../markdown/frontMatter';
import type { Adr } from '../../../specs/gzkit/adr';
import type { Catalog } from '../../../specs/gzkit/catalog';
import { readFact } from '../../../specs/plainAdr/facts';
import { deleteLines } from '../../../text/edit';
import type { Named, SuccessionFormat } from './succession';
import { updateStatus } from './updateStatus';

/** gzkit's ADRs say it in their front matter, under `superseded_by` and `supersedes`. */
export function versionedSuccession(catalog: Catalog): SuccessionFormat<Adr> {
  const named = ({ file }: Adr, key: string): Named<Adr>[] =>
    (frontMatterOf(file).fields.get(key)?.values ?? [])
      .flatMap((value) => value.split(','))
      .map((name) => ({ name: name.trim(), adr: catalog.adrMeantBy(name.trim()) }));
  const listOf = (records: readonly Pick<Named<Adr>, 'name'>[]): string =>
    records.map(({ name }) => name).join(', ');

  return {
    adrs: catalog.adrs,
    successorsOf: (adr) => named(adr, 'superseded_by'),
    predecessorsOf: (adr) => named(adr, 'supersedes'),
    markSuperseded({ file, status: declared }, { id }) {
      const status = readFact(file, 'status');
      const needsUpdate = status && !/^\W*super[sc]eded/i.test(status.text);
      // The audit goes by the front matter, so that gets the status even if the body has one too.
      const hasField = declared !== undefined || status?.form === 'front matter';
      return [
        ...(needsUpdate ? updateStatus(file, status, 'Superseded') : []),
        ...setFields(file, { ...(!hasField && { status: 'Superseded' }), superseded_by: id }),
      ];
    },
    addPredecessor: (successor, { id }) =>
      setFields(successor.file, {
        supersedes: listOf([...named(successor, 'supersedes'), { name: id }]),
      }),
    removePredecessor(former, old) {
      const others = named(former, 'supersedes').filter(({ adr }) => adr !== old);
      const field = fieldSpan(former.file, 'supersedes');
      return field && others.length === 0
        ? [deleteLines(former.file, field)]
        : setFields(former.file, { supersedes: listOf(others) });
    },
  };
}
