from tieout import Desk, read_trail
from tieout.settings import SAMPLE_PRICES

REQUEST = "Compare Apple and Microsoft in 2012: return"


def test_the_embedded_runtime_words_a_finding_under_the_grammar():
    desk = Desk(model="local/HuggingFaceTB/SmolLM2-135M-Instruct", data=SAMPLE_PRICES, offline=True)
    run = desk.kickoff(REQUEST)
    [reply] = [event.data["reply"] for event in read_trail(run.id) if event.kind == "model"]
    assert "32.6%" in reply["content"]
    assert reply["completion_tokens"] > 10
    assert (run.status, run.usage.cost) == ("passed", 0)


def test_a_missing_or_broken_file_fails_the_run_with_its_cause(tmp_path):
    file = tmp_path / "model.gguf"
    desk = Desk(model=f"local/{file}", data=SAMPLE_PRICES, offline=True)
    assert "There is no file" in desk.kickoff(REQUEST).error
    file.write_text("not a model")
    assert "could not be loaded" in desk.kickoff(REQUEST).error
