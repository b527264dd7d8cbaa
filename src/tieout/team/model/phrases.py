"""The words that code puts around a model's prose, in the user's language."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Phrases:
    general: str
    example: str
    cut_off: str
    withheld: str
    nothing_found: str
    not_in_full: str
    columns: tuple[str, str, str, str]
    notes: str
    sources: str
    sides: dict[str, str]
    backdated: str


PHRASES = {
    "en": Phrases(
        general="General knowledge: a model's explanation, not drawn from a source.",
        example="The example's inputs are made up; its results are computed.",
        cut_off="Cut off: the model's reply ended early.",
        withheld="A figure that the model typed had no support in the evidence, and is held back where marked.",
        nothing_found="I found nothing to answer that with.",
        not_in_full="Not in full.",
        columns=("Figure", "Value", "Source", "Id"),
        notes="Notes",
        sources="Sources",
        sides={"for": "Findings", "against": "The case against", "unknown": "Not known"},
        backdated="The evidence stops at the as-of date, but the model that worded this may know what came after.",
    ),
    "ko": Phrases(
        general="일반 지식: 출처 자료가 아닌 모델의 설명입니다.",
        example="예시의 입력값은 가정이며, 결과는 코드로 계산했습니다.",
        cut_off="답변 중단: 모델의 응답이 도중에 끊겼습니다.",
        withheld="모델이 적은 수치 가운데 근거가 없는 것은 표시된 자리에서 보류했습니다.",
        nothing_found="답변에 쓸 자료를 찾지 못했습니다.",
        not_in_full="일부만 답변했습니다.",
        columns=("항목", "값", "출처", "Id"),
        notes="참고",
        sources="출처",
        sides={"for": "분석 결과", "against": "반대 근거", "unknown": "알 수 없는 점"},
        backdated="수치와 기사는 기준일까지의 것이지만, 글을 쓴 모델은 그 뒤의 일을 알고 있을 수 있습니다.",
    ),
    "zh": Phrases(
        general="一般知识：这是模型的解释，并非取自资料来源。",
        example="示例的输入值为假设，结果由代码计算。",
        cut_off="回答中断：模型的回复提前结束。",
        withheld="模型写下的数字中，缺乏依据的已在标记处隐去。",
        nothing_found="没有找到可用于回答的资料。",
        not_in_full="回答不完整。",
        columns=("指标", "数值", "来源", "Id"),
        notes="说明",
        sources="来源",
        sides={"for": "分析结果", "against": "反面依据", "unknown": "尚不清楚"},
        backdated="数字和文章均截至基准日，但撰写文字的模型可能知道之后发生的事。",
    ),
}
