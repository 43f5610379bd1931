export const ADMIN_TOKEN = 'an admin token that is long enough';

/** Calls a route under /api/v1/, by default as the admin. It gives the status beside the body's fields. */
export async function call(url: string, route: string, body?: object, token = ADMIN_TOKEN) {
  const [method, path] = route.split(' ');
  const response = await fetch(`${url}api/v1/${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  return { ...(await response.json()), status: response.status };
}
