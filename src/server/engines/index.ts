import type { ServerEngine } from '../features/serverEngine';
import { adr } from './adr';
import { audit } from './audit';
import { dossier } from './dossier';
import { modelReview } from './modelReview';
import { prd } from './prd';
import { ranking } from './ranking';
import { tasks } from './tasks';
import { triage } from './triage';
import { verify } from './verify';

/** Lenses and tree branches appear in this order, and the first engine with a hover wins. */
export const SERVER_ENGINES: readonly ServerEngine[] = [
  audit,
  ranking,
  adr,
  tasks,
  prd,
  triage,
  verify,
  dossier,
  modelReview,
];
