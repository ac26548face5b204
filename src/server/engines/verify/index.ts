import type { ServerEngine } from '../../features/serverEngine';
import { changeBaseNotification, viewOutdatedNotification } from '../../protocol';
import { CurrentChanges } from './currentChanges';
import { changeTree } from './tree';

const changes = new CurrentChanges();

export const verify: ServerEngine = {
  branches: {
    change: async (session) =>
      session.loneFile === undefined ? changeTree(await changes.of(session)) : { branches: [] },
  },
  requests(connection) {
    changes.onOutdated = () =>
      void connection.sendNotification(viewOutdatedNotification, { view: 'change' });
    connection.onNotification(changeBaseNotification, ({ base }) => changes.startAt(base));
  },
};
