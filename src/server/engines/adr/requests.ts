import type { Connection } from 'vscode-languageserver';
import type { Project } from '../../../core/project/project';
import { listAdrs } from '../../../core/service/records';
import {
  newAdrEdit,
  seriesOf,
  startBrief,
  supersede,
  unbriefedWork,
  type ProjectEdit,
} from '../../../core/service/symbols/authoring';
import { refusable } from '../../features/refusable';
import {
  authorRequest,
  recordChoicesRequest,
  unbriefedWorkRequest,
  type Authoring,
  type RecordChoices,
} from '../../protocol';
import type { Session } from '../../session';
import type { Workspace } from '../../workspace';

export function answerAdrRequests(connection: Connection, workspace: Workspace): void {
  connection.onRequest(recordChoicesRequest, () => {
    const choices = workspace.projects().map(choicesOf);
    return {
      series: choices.flatMap(({ series }) => series),
      adrs: choices.flatMap(({ adrs }) => adrs),
    };
  });
  connection.onRequest(unbriefedWorkRequest, ({ uri, adr }) =>
    refusable(() => unbriefedWork(workspace.requireSession(uri).project, adr)),
  );
  connection.onRequest(authorRequest, (request) =>
    refusable(() => {
      const session = workspace.requireSession(request.uri);
      const { create, thresholds, edits, question } = author(session.project, request.authoring);
      return {
        create: create && { uri: session.uriOf(create.path), text: create.text },
        thresholds: thresholds && { uri: session.uriOf(thresholds.path), text: thresholds.text },
        changes: session.changesOf(edits),
        question,
      };
    }),
  );
}

function author(project: Project, authoring: Authoring): ProjectEdit {
  switch (authoring.action) {
    case 'new ADR':
      return newAdrEdit(project, authoring.series, authoring.title);
    case 'new OBPI':
      return startBrief(project, authoring.adr, authoring.title);
    case 'supersede':
      return supersede(project, authoring.adr, authoring.by);
  }
}

function choicesOf(session: Session): RecordChoices {
  const { project, id: root, name } = session;
  return {
    series: seriesOf(project).map(({ key, label, detail, next }) => ({
      root,
      project: name,
      key,
      label,
      detail,
      next,
    })),
    adrs: listAdrs(project).map((adr) => ({ ...adr, root, uri: session.uriOf(adr.path) })),
  };
}
