/* HTTP and HTTPS. Certificates are verified and the proxy variables apply. No cookie is kept, and
 * no redirect is followed, so a header reaches only the host that the plugin named. */
#ifndef SOUNDING_ABI_HTTP_H
#define SOUNDING_ABI_HTTP_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_HTTP "sounding.http/1"

typedef struct sounding_http_header {
  sounding_view name;
  sounding_view value;
} sounding_http_header;

typedef struct sounding_http_request {
  uint32_t size;
  sounding_view method;
  sounding_view url;
  const sounding_http_header* headers;
  size_t header_count;
  sounding_view body;
  double idle_timeout_s;   /* The longest silence allowed. 0 leaves only the deadline. */
  uint64_t max_body_bytes; /* After decompression. 0 means 32 MiB. */
} sounding_http_request;

typedef struct sounding_http_listener {
  uint32_t size;
  void* context;

  /* Once, before any chunk. `headers` is the response's "Name: value\r\n" lines. */
  void (*head)(void* context, int32_t code, sounding_view headers);

  /* The next bytes of the body, which may end inside a character. Returning 0 says that enough has
   * arrived: the rest still comes for half a second, and done() then has SOUNDING_OK. */
  int32_t (*chunk)(void* context, sounding_view bytes);

  /* Once, last. SOUNDING_OK means that a whole response arrived, whatever its code. */
  sounding_done done;
} sounding_http_listener;

typedef struct sounding_http {
  uint32_t size;
  /* Completes later, never inside send(). Views given to the listener last for that callback. */
  void (*send)(sounding_call* call, const sounding_http_request* request,
               const sounding_http_listener* listener);
} sounding_http;

#ifdef __cplusplus
}
#endif

#endif
