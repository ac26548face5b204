import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';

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
  return serving(server, (origin) => use(origin, requests));
}

/** A loopback proxy that leads only to the server at `target`, and answers with `status`. */
export function withProxy(target, status, use) {
  const { host, hostname, port } = new URL(target);
  const tunnels = [];
  const server = createServer().on('connect', ({ url }, client) => {
    if (url !== host) return client.destroy();
    tunnels.push(url);
    client.write(`HTTP/1.1 ${status} Proxy\r\n\r\n`);
    if (status !== 200) client.end();
    else pipeline(client, connect(Number(port), hostname), client, () => undefined);
  });
  return serving(server, (origin) => use(origin, tunnels));
}

async function serving(server, use) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
