// Builds the app in the working directory, or with `dev` serves it on a free port and prints its address.
// `dev maps` adds source maps to its CSS.
import http from 'node:http';
import { build, createServer } from 'vite';

const config = { logLevel: 'error' };

if (process.argv[2] === 'dev') {
  const server = http.createServer();
  const vite = await createServer({
    ...config,
    css: { devSourcemap: process.argv[3] === 'maps' },
    server: { middlewareMode: true, watch: null, hmr: { server } },
  });
  server.on('request', vite.middlewares).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
} else {
  await build({ ...config, build: { sourcemap: true, reportCompressedSize: false } });
}
