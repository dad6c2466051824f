from narrator.llm.slots import Slots


def test_a_prompt_keeps_its_slot_and_a_new_one_takes_the_stalest():
    slots = Slots()
    heads = ["narrate", "read", "direct", "narrate", "probe", "narrate", "direct"]
    assert [slots.holding(head) for head in heads] == [0, 1, 2, 0, 1, 0, 2]
