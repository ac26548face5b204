export { buildDossier, type Dossier } from './dossier';
export { EXIT_CODES, NoDossier } from './outcome';
export { dossierHtml } from './output/page';
export { renderDossier, type Overlay } from './output/render';
export { buildDossierReport, buildFailureReport, dossierReportSchema } from './output/report';
export { answersAsText } from './output/text';
export { composePrompt, readOverlay } from './overlay/overlay';
