import type { Connection } from 'vscode-languageserver';
import type { Project } from '../../../core/project/project';
import { UserError } from '../../../core/project/userError';
import {
  seriesOf,
  startAdr,
  startBrief,
  supersede,
  type ProjectEdit,
} from '../../../core/service/symbols/authoring';
import { catalogOf } from '../../../core/specs/gzkit/catalog';
import { headingOf } from '../../../core/specs/gzkit/header';
import { shortId } from '../../../core/specs/gzkit/ids';
import { plainAdrsOf } from '../../../core/specs/plainAdr/discover';
import { statusText } from '../../../core/specs/plainAdr/plainAdr';
import {
  authorRequest,
  recordChoicesRequest,
  type Authoring,
  type RecordChoices,
} from '../../protocol';
import type { Session } from '../../session';
import type { Workspace } from '../../workspace';
import { refusable } from '../../features/refusable';

export function answerAdrRequests(connection: Connection, workspace: Workspace): void {
  connection.onRequest(recordChoicesRequest, () => {
    const choices = workspace.projects().map(choicesOf);
    return {
      series: choices.flatMap(({ series }) => series),
      adrs: choices.flatMap(({ adrs }) => adrs),
    };
  });
  connection.onRequest(authorRequest, (request) =>
    refusable(() => {
      const session = workspace.sessionAt(request.uri);
      if (!session) throw new UserError('This project is no longer open.');
      const { create, edits } = author(session.project, request.authoring);
      return {
        create: create && { uri: session.uriOf(create.path), text: create.text },
        changes: session.changesOf(edits),
      };
    }),
  );
}

function author(project: Project, authoring: Authoring): ProjectEdit {
  switch (authoring.action) {
    case 'new ADR':
      return { create: startAdr(project, authoring.series, authoring.title), edits: new Map() };
    case 'new OBPI':
      return startBrief(project, authoring.adr, authoring.title);
    case 'supersede':
      return supersede(project, authoring.adr, authoring.by);
  }
}

function choicesOf(session: Session): RecordChoices {
  const { project, id: root, name } = session;
  const adrs = [
    ...catalogOf(project).adrs.map(({ file, id, kind, status }) => ({
      file,
      kind,
      status,
      id: shortId(id),
      title: headingOf(file).title,
    })),
    ...plainAdrsOf(project).map((adr) => ({
      ...adr,
      kind: 'plain' as const,
      status: statusText(adr),
    })),
  ];
  return {
    series: seriesOf(project).map(({ key, label, next }) => ({
      root,
      project: name,
      key,
      label,
      next,
    })),
    adrs: adrs.map(({ file: { path }, id, title, kind, status }) => ({
      root,
      path,
      uri: session.uriOf(path),
      id,
      title,
      kind,
      status,
    })),
  };
}
