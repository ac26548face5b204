import type { ServerEngine } from '../../features/serverEngine';
import { tickMarksRequest } from '../../protocol';
import { taskHover } from './hover';
import { taskLenses } from './lenses';
import { tickMarks } from './lists';
import { requirementHover } from './requirementHover';
import { requirementLenses } from './requirementLenses';
import { taskTree } from './tree';

export const tasks: ServerEngine = {
  hover: async (document, position) =>
    (await requirementHover(document, position)) ?? taskHover(document, position),
  lenses: async (document) => [
    ...(await taskLenses(document)),
    ...(await requirementLenses(document)),
  ],
  branches: { tasks: taskTree },
  requests(connection, workspace) {
    connection.onRequest(tickMarksRequest, ({ uri }) => {
      const document = workspace.documentAt(uri);
      return document ? tickMarks(document) : [];
    });
  },
};
