// The least a page can do: a click on Run, or a key in the search box, changes one word. Prints the page's link.
import { createServer } from 'node:http';

const PAGE = `<!doctype html>
<title>Floor</title>
<script type="module">
  run.onclick = () => (result.textContent = text.value);
  search.oninput = () => (tool.textContent = search.value ? 'tool_00009' : 'tool_00005');
</script>
<label>text <input id="text"></label>
<button id="run">Run</button>
<p>echo: <span id="result"></span></p>
<input id="search" type="search" aria-label="Filter tools">
<p id="tool">tool_00005</p>`;

const server = createServer((_request, response) => response.setHeader('Content-Type', 'text/html').end(PAGE));
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
