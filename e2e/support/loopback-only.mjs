// Preloaded into servers that would listen on every interface. It prints the port, so that PORT=0 can be used.
import { Server } from 'node:net';

const { listen } = Server.prototype;

Server.prototype.listen = function listenOnLoopback(port, ...rest) {
  this.once('listening', () => console.error(`Bound to http://${this.address().address}:${this.address().port}/`));
  return listen.call(this, Number(port), '127.0.0.1', ...rest.filter((argument) => typeof argument === 'function'));
};
