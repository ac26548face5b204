import type { ExtensionContext, LogOutputChannel } from 'vscode';
import { messageOf } from '../core/text/wording';

type Subscription = ExtensionContext['subscriptions'][number];

/** Starts a feature that checking can do without. Gives undefined if the editor refuses it. */
type StartOptional = <Feature extends Subscription | undefined>(
  name: string,
  start: () => Feature,
) => Feature | undefined;

/** A fork may lack an API, and an older editor may have it as a proposal that throws when called. */
export function optionalFeatures(
  log: LogOutputChannel,
  subscriptions: Subscription[],
): StartOptional {
  return (name, start) => {
    try {
      const feature = start();
      if (feature) subscriptions.push(feature);
      return feature;
    } catch (error) {
      log.warn(`Running without ${name}, which this editor refused: ${messageOf(error)}`);
      return undefined;
    }
  };
}
