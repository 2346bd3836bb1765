// Requests to the server. Addresses are relative, so each carries the token of the page's own.

export class Refusal extends Error {
  constructor(status, { message, ...rest }) {
    super(message);
    Object.assign(this, rest, { status });
  }
}

export async function request(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch {
    throw new Refusal(0, { message: "The server doesn’t answer." });
  }
  if (response.ok) return response;
  throw new Refusal(response.status, await response.json().catch(() => ({ message: response.statusText })));
}

export async function get(path, query = {}) {
  return (await request(`${path}?${new URLSearchParams(query)}`)).json();
}

export async function post(path, data = {}) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(data) })).json();
}

/** What the browser keeps between visits. It may refuse to, which costs only the convenience. */
export const kept = {
  get(key, storage = "localStorage") {
    try {
      return JSON.parse(window[storage].getItem(`sieve ${key}`));
    } catch {
      return null;
    }
  },
  set(key, value, storage = "localStorage") {
    try {
      if (value === null) window[storage].removeItem(`sieve ${key}`);
      else window[storage].setItem(`sieve ${key}`, JSON.stringify(value));
    } catch {
      // Storage is full, or switched off.
    }
  },
};
