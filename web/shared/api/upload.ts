/** Sends a file to the server and gives its id. Uses XMLHttpRequest, since `fetch` reports no upload progress. */
export function uploadFile(file: File, onProgress: (fraction: number) => void, signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/files?${new URLSearchParams({ name: file.name })}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / Math.max(total, 1));
    request.onerror = () => reject(new Error("The upload was cut off. Remove the file and add it again."));
    request.onload = () => {
      const reply: { id?: string; error?: string } | null = request.response;
      if (reply?.id) resolve(reply.id);
      else reject(new Error(reply?.error ?? `The server answered ${request.status}.`));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
