// Tools that ask the client for something. Each returns `inputRequired` and is run again with the answer; for a
// client that opened with `initialize`, the SDK turns that into a request from the server.
import { acceptedContent, inputRequired, inputResponse, type McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { priority, requireTask, TEAMS, taskId, updateTask } from '../board.ts';
import { calendarPageUrl, calendarPageVisited } from '../calendar-page.ts';
import { READS, says, WRITES } from '../content.ts';

const assignment = z.object({
  team: z.enum(TEAMS).meta({ title: 'Team', description: 'Who takes it on.' }),
  priority: priority.default('normal').meta({ title: 'Priority' }),
  notes: z.string().max(200).optional().meta({ title: 'Notes', description: 'Anything that they should know.' }),
});

export function registerQuestionTools(server: McpServer) {
  server.registerTool(
    'assign_task',
    {
      title: 'Assign a task',
      description: 'Asks the user which team should take a task on (elicitation with a form).',
      inputSchema: z.object({ id: taskId }),
      annotations: WRITES,
    },
    ({ id }, { mcpReq }) => {
      const { title } = requireTask(id);
      const answer = inputResponse(mcpReq.inputResponses, 'assignment');
      if (answer.kind !== 'elicit') {
        const form = inputRequired.elicit({ message: `Who should take on "${title}"?`, requestedSchema: assignment });
        return inputRequired({ inputRequests: { assignment: form } });
      }
      if (answer.action !== 'accept') return says(`Nothing changed: the user chose to ${answer.action}.`);
      const fields = acceptedContent(mcpReq.inputResponses, 'assignment', assignment);
      if (!fields) throw new Error(`The answer does not fit the form. The teams are ${TEAMS.join(', ')}.`);
      updateTask(id, fields);
      return says(`Assigned "${title}" to ${fields.team}, with ${fields.priority} priority.`);
    },
  );

  server.registerTool(
    'connect_calendar',
    {
      title: 'Connect a calendar',
      description: 'Sends the user to a pretend sign-in page on this computer (elicitation with a URL).',
      annotations: WRITES,
    },
    async ({ mcpReq }) => {
      const answer = inputResponse(mcpReq.inputResponses, 'sign_in');
      if (answer.kind !== 'elicit') {
        const page = { message: 'Open this page to connect your calendar.', url: await calendarPageUrl() };
        return inputRequired({ inputRequests: { sign_in: inputRequired.elicitUrl(page) } });
      }
      if (answer.action !== 'accept') return says(`Not connected: the user chose to ${answer.action}.`);
      return says(calendarPageVisited() ? 'The calendar is connected.' : 'Accepted. Finish connecting in the browser.');
    },
  );

  server.registerTool(
    'suggest_steps',
    {
      title: 'Suggest next steps',
      description: "Asks the client's language model to break a task into smaller pieces (sampling).",
      inputSchema: z.object({ id: taskId }),
      annotations: READS,
    },
    ({ id }, { mcpReq }) => {
      const { title } = requireTask(id);
      const answer = inputResponse(mcpReq.inputResponses, 'steps');
      if (answer.kind !== 'sampling') {
        const steps = inputRequired.createMessage({
          systemPrompt: 'You plan software work. Answer with a short Markdown list.',
          messages: [{ role: 'user', content: { type: 'text', text: `Break this task into three steps: ${title}` } }],
          maxTokens: 200,
        });
        return inputRequired({ inputRequests: { steps } });
      }
      const texts = [answer.result.content].flat().flatMap((block) => (block.type === 'text' ? [block.text] : []));
      return says(`## ${title}\n\n${texts.join('\n')}\n\nSuggested by ${answer.result.model}.`);
    },
  );

  server.registerTool(
    'show_workspace',
    {
      title: 'Show the workspace',
      description: 'Names the project folders that the client shares (roots). No file is read.',
      annotations: READS,
    },
    ({ mcpReq }) => {
      const answer = inputResponse(mcpReq.inputResponses, 'roots');
      if (answer.kind !== 'roots') return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
      const lines = answer.roots.map(({ name, uri }) => `- ${name ? `${name}: ` : ''}\`${uri}\``);
      return says(lines.join('\n') || 'The client shares no folders.');
    },
  );
}
