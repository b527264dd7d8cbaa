"""Model-written research questions about the desk's articles, in the form that the grader takes.

    python -m benchmarks.questions.research unseen > questions.jsonl

A line is: kind ¦ as-of date ¦ turns, separated by " / " ¦ facts, separated by ";", each with its spellings separated
by "|". A question with no facts has no answer among the articles. `unseen` was written before the search was.
"""

# ruff: noqa: E501

import json
import sys

from tieout.values.languages import language_of

SETS = {
    "unseen": """
earnings ¦ 2026-05-02 ¦ How did Exxon's first quarter come in? ¦ 4.18 billion|4.2 billion; $1.16; 85.14|85,138|85.1 billion
earnings ¦ 2026-04-13 ¦ TSMC March sales, and what does that make for the quarter? ¦ 415.19; 45.2%|45%; 1.134 trillion|1.13 trillion|35.71|35.7 billion
earnings ¦ 2026-05-02 ¦ Chevron just reported. Why was profit lower when output was up? ¦ 15%; 3.9 million|3.86 million; timing
earnings ¦ 2026-08-01 ¦ What did Amazon say about Q2 sales? / and the guidance for next quarter? ¦ 200.6; 199.5|$197 billion|$202 billion
earnings ¦ 2026-02-27 ¦ 다날 지난해 실적 정리해줘. 순이익은 흑자야? ¦ 23억7372; 2258억; 703억
earnings ¦ 2026-02-12 ¦ F&F 작년에 얼마나 벌었어? ¦ 4685억; 1조 9340억; 4027억
earnings ¦ 2026-02-20 ¦ 디와이피엔에프 작년 매출이랑 영업이익 알려줘 ¦ 387억; 3898억
earnings ¦ 2026-07-20 ¦ 新易盛上半年业绩预告怎么样？增长靠什么？ ¦ 70亿元～80亿; 77.56; 算力
earnings ¦ 2026-07-10 ¦ 江淮汽车上半年是赚还是亏？ / 原因是什么？ ¦ 7.4亿; 销量同比下滑; 汇率
why ¦ 2026-04-08 ¦ What made UnitedHealth rally this week? ¦ 2.48%; 0.09%; Medicare Advantage
why ¦ 2026-07-31 ¦ apple is tanking today, what's going on ¦ 7.4%; 359 billion; third-quarter|Q3
why ¦ 2026-07-22 ¦ Why are Oklo shares up? ¦ $200 million|$200M|$200-million; X-Energy; data center
why ¦ 2026-04-29 ¦ What's behind the spike in oil prices? ¦ Hormuz; $118
why ¦ 2026-02-09 ¦ 아모레퍼시픽 주가 왜 급등했어? ¦ 4조2528억; 3358억; 신고가
why ¦ 2026-02-20 ¦ 오늘 보험주들 상한가 가는 이유가 뭐야? ¦ 자사주 소각; 상법; 롯데손해보험|미래에셋생명
why ¦ 2026-07-22 ¦ 英特尔周二为什么大涨？ ¦ 裁员; 8.6%; 数据中心
why ¦ 2026-07-08 ¦ 咖啡期货怎么突然暴涨了？ ¦ 巴西; 18.5%; 厄尔尼诺
relation ¦ 2026-04-01 ¦ Who is Microsoft leasing data center capacity from in Texas, and how much? ¦ Crusoe; 900; Abilene|阿比林
relation ¦ 2026-04-10 ¦ Who did GS Caltex team up with on water treatment? ¦ Veolia; Yeosu
relation ¦ 2026-08-21 ¦ Which football club is Royal Bank of Canada sponsoring? ¦ Wrexham; 2026/27
relation ¦ 2026-04-02 ¦ How is Mistral paying for its new data center? ¦ 830 million; debt
relation ¦ 2026-04-15 ¦ What did OpenAI's revenue chief tell staff about Amazon and Microsoft? ¦ Dresser; Bedrock
relation ¦ 2026-02-12 ¦ 한국거래소가 스타트업을 샀다는데 어디야? / 후보는 몇 군데나 봤대? ¦ 페어랩스; 30여개
relation ¦ 2026-07-27 ¦ 科威特的原油管道交易是和谁签的？规模多大？ ¦ 160亿美元; 黑石; 51%
timeline ¦ 2026-02-27 ¦ What has happened with Trump's tariffs since the Supreme Court ruled? ¦ refund; FedEx; 15%|15 percent|10%|10 percent
timeline ¦ 2026-08-12 ¦ Where do the social media addiction lawsuits against Meta stand? ¦ appeals court; wrongful death; TikTok
timeline ¦ 2026-04-10 ¦ Give me the story of Exxon's Qatar LNG damage so far. ¦ Ras Laffan; missile; 6%
timeline ¦ 2026-02-20 ¦ 코스피 이번 달에 어떤 기록들을 세웠어? ¦ 5600; 5300|5500
theme ¦ 2026-02-13 ¦ 요즘 은행주 왜 이렇게 강해? 얼마나 올랐어? ¦ 22.47; 주주환원
theme ¦ 2026-07-29 ¦ 电解液添加剂VC涨价是什么情况？ ¦ 22万元; 37.5%
theme ¦ 2026-04-20 ¦ Is anyone recalling cars over fuel pumps? ¦ Lexus; 9,139|9,100
theme ¦ 2026-02-26 ¦ Which carmakers are cutting jobs because of tariffs? ¦ Aston Martin; 20%
macro ¦ 2026-02-19 ¦ What did the latest Fed minutes say about more cuts? ¦ No Rush|extended hold
macro ¦ 2025-09-20 ¦ What did the FOMC decide in September, and who dissented? ¦ 4 to 4-1/4; Miran
macro ¦ 2026-02-25 ¦ 1월 생산자물가 어떻게 나왔어? 뭐 때문에 올랐어? ¦ 5개월; 반도체; 수수료
macro ¦ 2026-07-23 ¦ 韩国央行还会加息吗？经济学家怎么看？ ¦ 10月; 3.25%
macro ¦ 2026-07-08 ¦ 潘功胜在香港宣布了什么人民币措施？ ¦ 5000亿; 2000亿
nothing ¦ 2026-08-10 ¦ What did Wingstop say on its earnings call? ¦
nothing ¦ 2026-04-20 ¦ Is Chevron buying Tullow Oil? ¦
nothing ¦ 2026-07-20 ¦ Why did Duluth Holdings drop yesterday? ¦
nothing ¦ 2026-03-25 ¦ What did Goldman report for Q1 2026? Which units were strong? ¦
nothing ¦ 2026-08-01 ¦ What's the latest on the cobalt miners' strike in Zambia? ¦
nothing ¦ 2026-02-25 ¦ 모나미 공장 화재 어떻게 됐어? ¦
nothing ¦ 2026-07-20 ¦ 桃李面包为什么跌停？ ¦
""",
    "practice": """
earnings ¦ 2026-05-02 ¦ AbbVie results - any good? ¦ $15 billion|15.0 billion|15.002|$15b; 2.65; Skyrizi
earnings ¦ 2026-04-15 ¦ Recap JPMorgan's earnings for me ¦ 5.94; 16.5 billion|16.49
earnings ¦ 2026-02-13 ¦ 플리토 흑자 났어? 매출은? ¦ 61억; 359억
earnings ¦ 2026-02-26 ¦ 알멕 작년 영업이익 얼마야? ¦ 62억; 1878억
earnings ¦ 2026-07-15 ¦ 长电科技半年报预告多少？为什么增长？ ¦ 7.7亿; 63.48; 人工智能
earnings ¦ 2026-07-09 ¦ 中金公司上半年预计净利润是多少 ¦ 77.08; 78%
why ¦ 2026-07-16 ¦ Shoals popped yesterday. Any reason? ¦ Jefferies; $12
why ¦ 2026-04-10 ¦ Why is TSMC stock up today? ¦ 45; 35.7|1.13
why ¦ 2026-02-28 ¦ 비트코인 왜 이렇게 빠져? ¦ 인플레이션; 사모신용
why ¦ 2026-07-24 ¦ 油价今天为什么跌？ ¦ 巴基斯坦; 90.39
relation ¦ 2026-04-20 ¦ What is Pipefy doing with Microsoft? ¦ multi-year; orchestration
relation ¦ 2026-04-14 ¦ Who is Amogy's Korean partner? ¦ GS E&C|GS Engineering; joint venture
relation ¦ 2026-08-05 ¦ who bought senzu cloud ¦ BUILDSTR
relation ¦ 2026-07-03 ¦ 沃什请了谁来领导沟通工作组？ ¦ 默文|Mervyn
theme ¦ 2026-07-25 ¦ Which companies are blaming AI for layoffs? ¦ Uber
macro ¦ 2026-02-11 ¦ 해외 IB들은 올해 한국 성장률을 어떻게 봐? ¦ 2.1%; 씨티
macro ¦ 2026-07-10 ¦ 欧洲央行会议纪要说了什么？ ¦ 上行; 适度调整
macro ¦ 2026-06-25 ¦ What did the Fed change in June? ¦ 3-1/2 to 3-3/4
macro ¦ 2024-09-20 ¦ Did the Fed cut this week? Was it unanimous? ¦ 4-3/4 to 5; Bowman
macro ¦ 2023-08-15 ¦ When was the last Fed hike, and to what range? ¦ July 26|26 Jul; 5-1/4 to 5-1/2
relation ¦ 2026-05-01 ¦ TSMC가 해상풍력 전력을 어디서 사기로 했어? ¦ Northland
why ¦ 2026-08-20 ¦ 마벨 주가 어제 왜 올랐어? ¦ Google|Alphabet; 12.2
nothing ¦ 2026-07-20 ¦ How were Cracker Barrel's results? ¦
nothing ¦ 2026-04-20 ¦ Is Microsoft acquiring Dropbox? ¦
nothing ¦ 2026-04-20 ¦ did nvidia sign anything with tenstorrent ¦
nothing ¦ 2026-06-20 ¦ Why did Oracle fall this week? ¦
nothing ¦ 2026-07-05 ¦ What is Apple's lawsuit against OpenAI about? ¦
nothing ¦ 2026-08-01 ¦ Why is there a vanilla shortage? ¦
nothing ¦ 2026-02-20 ¦ 삼성전자가 닌텐도 인수한다는 게 사실이야? ¦
nothing ¦ 2026-07-20 ¦ 宁德时代收购了哪家航空公司？ ¦
nothing ¦ 2026-07-20 ¦ 海天味业上半年业绩怎么样？ ¦
""",
}


def questions(name: str) -> list[dict]:
    found = []
    for number, line in enumerate(SETS[name].strip().splitlines(), 1):
        kind, as_of, turns, facts = (part.strip() for part in line.split("¦"))
        wanted = [{"any_of": fact.strip().split("|")} for fact in facts.split(";") if fact]
        row = {"id": f"{name}-{number}", "lang": language_of(turns), "kind": kind, "as_of": as_of}
        found.append(row | {"turns": turns.split(" / "), "facts": wanted})
    return found


if __name__ == "__main__":
    for question in questions(sys.argv[1]):
        print(json.dumps(question))
