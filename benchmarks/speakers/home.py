"""A real Home Assistant on loopback, with the blueprint and a stand-in for one voice speaker.

It runs in Home Assistant's own Python, as `home.py FOLDER HTTP_PORT WYOMING_PORT`, and uses its
internals, so `home.txt` pins it. The `hass` command would also load analytics and discovery.
The speaker's hardware is whoever opens the WebSocket /speaker.
"""

import asyncio
import logging
import sys
from datetime import timedelta
from pathlib import Path
from types import MappingProxyType, SimpleNamespace
from unittest.mock import patch

from aiohttp import WSMsgType, web
from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.auth import auth_manager_from_config
from homeassistant.components import assist_satellite, conversation, http
from homeassistant.components.assist_pipeline import AssistPipelineSelect
from homeassistant.components.assist_pipeline.pipeline import KEY_ASSIST_PIPELINE
from homeassistant.components.http.config import async_get_and_load_store
from homeassistant.helpers import entity_platform
from homeassistant.helpers.json import json_dumps
from homeassistant.setup import async_setup_component

DEVICE = {"identifiers": {("kitchen", "speaker")}, "name": "Kitchen"}
AS_A_VOICE_PE = {
    "preferred_format": "flac",
    "preferred_sample_rate": 48000,
    "preferred_sample_channels": 1,
    "preferred_sample_bytes": 2,
}
COMPONENTS = (
    *("homeassistant", "network", "http", "auth", "websocket_api", "select"),
    *("assist_pipeline", "assist_satellite", "wyoming", "automation"),
)


class Speaker(assist_satellite.AssistSatelliteEntity, http.HomeAssistantView):
    _attr_unique_id, _attr_device_info, _attr_tts_options = "speaker", DEVICE, AS_A_VOICE_PE
    _attr_supported_features = assist_satellite.AssistSatelliteEntityFeature.START_CONVERSATION
    url, name, requires_auth = "/speaker", "speaker", False

    def __init__(self, chooser):
        self._chooser, self._sound, self._events = chooser, asyncio.Queue(), []

    @property
    def pipeline_entity_id(self):
        return self._chooser.entity_id

    def async_get_configuration(self):
        return assist_satellite.AssistSatelliteConfiguration([], [], 1)

    async def async_set_configuration(self, config):
        pass

    async def async_start_conversation(self, start_announcement):
        self._played = asyncio.Event()
        await self._socket.send_json({"type": "announce", "url": start_announcement.media_id})
        await self._played.wait()

    def on_pipeline_event(self, event):
        told = json_dumps({"type": event.type, "data": event.data})
        self.hass.async_create_task(self._socket.send_str(told))

    async def get(self, request):
        self._socket = web.WebSocketResponse()
        await self._socket.prepare(request)
        async for frame in self._socket:
            if frame.type is WSMsgType.BINARY:
                self._sound.put_nowait(frame.data)
            else:
                await self._take(**frame.json())
        return self._socket

    async def _take(self, type, **fields):
        if type == "listen":
            self._sound = sound = asyncio.Queue()

            async def stream():
                while True:
                    yield await sound.get()

            self.hass.async_create_task(self.async_accept_pipeline_from_satellite(stream()))
        elif type == "announced":
            self._played.set()
        elif type == "played":
            self.tts_response_finished()
        elif type == "sentence":  # As the usual assistant has recognised it.
            result = await conversation.async_converse(
                self.hass,
                fields["text"],
                None,
                core.Context(),
                fields["lang"],
                satellite_id=self.entity_id,
            )
            await self._socket.send_json({"type": "said", "data": result.response.speech})
        elif type == "assistant":
            if "choose" in fields:
                await self._chooser.async_select_option(fields["choose"])
            await self._socket.send_json({"type": "assistant", "data": self._chooser.state})


async def add_a_speaker(hass):
    entry = config_entries.ConfigEntry(
        domain="kitchen",
        title="Kitchen",
        data={},
        options={},
        source="user",
        unique_id=None,
        version=1,
        minor_version=1,
        discovery_keys=MappingProxyType({}),
        subentries_data=(),
    )
    hass.config_entries._entries[entry.entry_id] = entry
    chooser = AssistPipelineSelect(hass, "kitchen", "speaker")
    chooser._attr_device_info, chooser._attr_name = DEVICE, "Kitchen assistant"
    speaker = Speaker(chooser)
    for domain, entity in {"select": chooser, "assist_satellite": speaker}.items():

        async def add(_hass, _entry, add_entities, entity=entity):
            add_entities([entity])

        platform = entity_platform.EntityPlatform(
            hass=hass,
            logger=logging.getLogger(domain),
            domain=domain,
            platform_name="kitchen",
            platform=SimpleNamespace(async_setup_entry=add),
            scan_interval=timedelta(hours=1),
            entity_namespace=None,
        )
        await platform.async_setup_entry(entry)
    hass.http.register_view(speaker)
    return chooser


async def add_the_game(hass, port):
    flow = await hass.config_entries.flow.async_init("wyoming", context={"source": "user"})
    await hass.config_entries.flow.async_configure(
        flow["flow_id"], {"host": "127.0.0.1", "port": port}
    )
    await hass.async_block_till_done()
    engines = {
        part: hass.states.async_entity_ids(part)[-1] for part in ("conversation", "stt", "tts")
    }
    assert all("voicegame" in name for name in engines.values()), engines
    for name, lang in {"voicegame English": "en", "voicegame Deutsch": "de", "Usual": "en"}.items():
        pipeline = {"name": name, "language": lang, "tts_voice": "voicegame"}
        pipeline |= {f"{part}_engine": engine for part, engine in engines.items()}
        pipeline |= {f"{part}_language": lang for part in engines}
        pipeline |= {"wake_word_entity": None, "wake_word_id": None}
        await hass.data[KEY_ASSIST_PIPELINE].pipeline_store.async_create_item(pipeline)


async def main(folder, http_port, wyoming_port):
    logging.basicConfig(filename=Path(folder, "home-assistant.log"), level=logging.DEBUG)
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip, hass.config.internal_url = True, f"http://127.0.0.1:{http_port}"
    loader.async_setup(hass)
    config = {
        "http": {"server_host": "127.0.0.1", "server_port": int(http_port)},
        "automation": [{"id": "voicegame", "use_blueprint": {"path": "voicegame.yaml"}}],
    }
    hass.config_entries = config_entries.ConfigEntries(hass, config)
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth_manager_from_config(hass, [], [])
    for component in COMPONENTS:
        assert await async_setup_component(hass, component, config), component
    await (await async_get_and_load_store(hass)).async_promote_pending()  # Or it would revert.
    await add_the_game(hass, int(wyoming_port))
    chooser = await add_a_speaker(hass)
    await chooser.async_select_option("voicegame English")  # As after a restart in mid-game.
    await hass.async_start()
    print(*(state.state for state in hass.states.async_all("automation")), flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    with patch("homeassistant.components.network.util.async_get_source_ip", lambda _: "127.0.0.1"):
        asyncio.run(main(*sys.argv[1:]))
