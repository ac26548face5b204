import { once } from 'node:events';
import { createServer } from 'node:http';

/** A loopback stand-in for the API. `answer(url, count)` gives `{ status, headers, body }`. */
export async function withGitHub(answer, use) {
  const requests = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    requests.push({ url, headers: request.headers });
    const { status = 200, headers = {}, body = [] } = answer(url, requests.length);
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(`http://127.0.0.1:${server.address().port}`, requests);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
