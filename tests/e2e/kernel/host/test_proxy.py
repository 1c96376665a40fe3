"""Which requests go through the proxy that the environment names."""

import pytest

from harness import questions

VARIABLES = ["http_proxy", "HTTP_PROXY", "ALL_PROXY"]


def at(server, host):
    return server.platform(base_url=f"http://{host}:{server.server.server_port}/v1")


@pytest.mark.parametrize("variable", VARIABLES)
def test_proxy_variables_apply(ws, serve, variable):
    proxy, server = serve(), serve()
    # This is no loopback address, but Linux connects it to the stand-in all the same.
    platform = at(server, "0.0.0.0")
    experiment = {"platforms": [platform], "inputs": questions(1)}
    ws.write(".env", f"{variable}={proxy.origin}\n")
    ws.run(experiment)
    assert [request.path for request in proxy.requests] == [
        platform["params"]["base_url"] + "/chat/completions"]
    ws.env["NO_PROXY"] = "0.0.0.0"
    ws.run(experiment)
    assert (len(proxy.requests), len(server.requests)) == (1, 1)


@pytest.mark.parametrize("variable", VARIABLES)
@pytest.mark.parametrize("bound, hosts", [
    ("127.0.0.1", ["127.0.0.1", "127.1", "LocalHost", "model.localhost"]),
    ("127.8.9.10", ["127.8.9.10"]),
    ("::1", ["[::1]", "[0:0:0:0:0:0:0:1]"]),
])
def test_loopback_never_goes_through_a_proxy(ws, serve, variable, bound, hosts):
    try:
        proxy, server = serve(), serve(host=bound)
    except OSError:
        pytest.skip(f"this machine has no {bound}")
    ws.env.update({variable: proxy.origin, "no_proxy": "intranet.example"})
    ws.run({"inputs": questions(1), "platforms": [
        {**at(server, host), "name": f"p{number}"} for number, host in enumerate(hosts)]})
    assert (len(proxy.requests), len(server.requests)) == (0, len(hosts))
