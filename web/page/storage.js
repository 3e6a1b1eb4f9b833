// What the browser keeps between visits: the last project, and the last settings.

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>}
 */
function withStore(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("soundrose", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("last");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("last", mode);
      const request = use(transaction.objectStore("last"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @param {Uint8Array} bytes none forget it */
export const keepProject = (bytes) => withStore("readwrite", (store) => store.put(bytes, "project"));

/** @param {string} link */
export const keepLink = (link) => withStore("readwrite", (store) => store.put(link, "link")).catch(() => {});

/** Nothing where the browser allows no storage. @returns {Promise<{ link: string, project?: Uint8Array }>} */
export async function lastVisit() {
  const get = (/** @type {string} */ key) => withStore("readonly", (store) => store.get(key)).catch(() => undefined);
  const [link, project] = await Promise.all([get("link"), get("project")]);
  return { link: link ?? "", project: project?.length > 0 ? project : undefined };
}
