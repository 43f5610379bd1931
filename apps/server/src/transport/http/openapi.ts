import type { FastifyDynamicSwaggerOptions } from '@fastify/swagger';
import type { FastifySchema } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { isAdminRoute } from '../access/admit-request.ts';

const API = 'api/v1/';

/** `GET players/:id/matches` is `getPlayersByIdMatches`. */
function operationIdOf(method: string, path: string): string {
  const words = path.replaceAll(':', 'by/').split(/\W+/);
  return method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
}

/** Each item is one way to call the route: with the join code, or without it at an open arcade. */
function securityOf(schema: FastifySchema): FastifySchema['security'] {
  if (isAdminRoute(schema)) return [{ adminToken: [] }];
  return (schema.security ?? [{}]).flatMap((way) => [way, { ...way, joinCode: [] }]);
}

export function openApiOptions(version: string, basePath: string): FastifyDynamicSwaggerOptions {
  return {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Fairground', version },
      components: {
        securitySchemes: {
          token: { type: 'http', scheme: 'bearer', description: "A player's token" },
          adminToken: { type: 'http', scheme: 'bearer', description: 'The admin token' },
          botKey: { type: 'http', scheme: 'bearer', description: "A person's bot key" },
          joinCode: {
            type: 'apiKey',
            in: 'header',
            name: 'X-Join-Code',
            description: 'The join code of a private arcade, as UTF-8 or percent-encoded',
          },
        },
      },
    },
    transform(input) {
      const path = input.url.slice(basePath.length);
      const schema = {
        ...input.schema,
        operationId: operationIdOf(String(input.route.method), path.replace(API, '')),
        ...(path.startsWith(API) && { security: securityOf(input.schema) }),
      };
      return jsonSchemaTransform({ ...input, schema });
    },
  };
}
