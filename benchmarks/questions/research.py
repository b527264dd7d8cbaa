"""Model-written research questions about the desk's articles, in the form that the grader takes.

    python -m benchmarks.questions.research unseen > questions.jsonl

A line is: kind ¦ as-of date ¦ turns, separated by " / " ¦ facts, separated by ";", each with its spellings separated
by "|". A question with no facts has no answer among the articles. Every set has been used in development.
`unseen` was written before the search was. docs/benchmarks.md gives the first runs of `fresh`, and of
`linked`, whose facts mostly come from several articles.
"""

# ruff: noqa: E501

import json
import sys

from tieout.languages import language_of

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
    "wordings": """
relation ¦ 2026-08-07 ¦ Has Bezos been selling Amazon shares? How much? ¦ 350 million
relation ¦ 2026-08-14 ¦ What is Sergey Brin pushing Google staff to do? ¦ Gemini
theme ¦ 2026-08-10 ¦ Are Wall Street bonuses going up this year? ¦ Johnson Associates; 20%
relation ¦ 2026-08-16 ¦ What does Michael Burry think of Nvidia's financing plan? ¦ stunt; 500 billion
why ¦ 2026-08-10 ¦ SpaceX shares are on a tear, how come? ¦ lockup|lock-up; 16%
why ¦ 2026-07-18 ¦ What spooked Netflix investors? ¦ guidance|forecast
relation ¦ 2026-08-20 ¦ How far is Amazon taking drone delivery? ¦ 500
timeline ¦ 2026-08-21 ¦ What became of the ex-Google engineer accused of stealing AI secrets? ¦ Ding; espionage
relation ¦ 2026-08-19 ¦ What did Dan Loeb buy and sell last quarter? ¦ Warner Bros; Broadcom
why ¦ 2026-04-01 ¦ Exxon and Chevron are both off 5% today. What gives? ¦ Iran; $161
relation ¦ 2026-04-10 ¦ How much is Microsoft putting into Japan, and over what period? ¦ $10 billion|$10B; four years|2029
relation ¦ 2026-03-26 ¦ Did Jensen Huang really claim AGI is here? ¦ Lex Fridman
relation ¦ 2026-02-26 ¦ Why was Reddit fined in the UK? ¦ £14; age
relation ¦ 2026-02-24 ¦ What does Trump want from Netflix's board? ¦ Susan Rice
relation ¦ 2026-02-25 ¦ 동일기연 배당 얼마 준대? ¦ 500원
relation ¦ 2026-02-14 ¦ 뷰노 전환사채 발행 규모가 어떻게 돼? ¦ 100억
theme ¦ 2026-02-22 ¦ 외국계 증권사들은 코스피 목표치를 어디까지 보고 있어? ¦ 7900
theme ¦ 2026-02-20 ¦ 증권주가 요즘 잘 나가는 이유는? ¦ 코스피; 거래대금
earnings ¦ 2026-02-13 ¦ 한국투자증권 작년 성적표 어때? ¦ 2조
macro ¦ 2026-07-15 ¦ 美国财政赤字最近为什么扩大了？ ¦ 1.37万亿; 退
relation ¦ 2026-07-02 ¦ 伯恩斯坦给闪迪的目标价是多少？ ¦ 3000美元
why ¦ 2026-07-22 ¦ 碳酸锂需求这么好，价格为啥还在跌？ ¦ 15.22
relation ¦ 2026-07-17 ¦ 印度在芯片制造上又投了多少钱？ ¦ 1.28万亿
theme ¦ 2026-07-06 ¦ 欧洲热浪对法国农业影响有多大？ ¦ 30%; 玉米
earnings ¦ 2026-07-25 ¦ Alphabet Q2: how fast did Google Cloud grow, and what's the new capex number? ¦ 82%; 205 billion|205B
earnings ¦ 2026-08-01 ¦ Give me the highlights of Apple's June quarter. ¦ 109.4; 2.02
earnings ¦ 2026-04-18 ¦ How much did TSMC earn in the first quarter, and what's the margin? ¦ 572; 66.2
macro ¦ 2026-02-21 ¦ How fast did the US economy grow at the end of last year? ¦ 1.4
macro ¦ 2026-02-19 ¦ What's UK inflation doing? ¦ 3%
macro ¦ 2026-07-16 ¦ 二季度中国GDP增速多少？ ¦ 4.3%
macro ¦ 2026-02-13 ¦ How many jobs did the US add in January? ¦ 130,000
relation ¦ 2026-02-28 ¦ Who won the bidding war for Warner Bros? ¦ Paramount
relation ¦ 2026-04-25 ¦ Is Microsoft offering buyouts to employees? ¦ 7%
relation ¦ 2026-04-20 ¦ Tell me about Nvidia and Marvell ¦ $2 billion; NVLink
relation ¦ 2026-02-20 ¦ 삼성전자 HBM4 양산 시작했어? ¦ 출하
relation ¦ 2026-08-01 ¦ 테슬라 2분기 실적 어땠어? ¦ 28.2|282
relation ¦ 2026-08-01 ¦ 微软最新财报里Azure增长多少？ ¦ 43%
nothing ¦ 2026-08-01 ¦ Is Apple buying Peloton? ¦
nothing ¦ 2026-08-01 ¦ Why did Tesla recall the Roadster? ¦
nothing ¦ 2026-04-20 ¦ What did Etsy guide to for the second quarter? ¦
nothing ¦ 2026-08-10 ¦ Who is Meta's new CFO? ¦
nothing ¦ 2026-04-25 ¦ Did Exxon find oil in Mongolia? ¦
nothing ¦ 2026-02-20 ¦ 농심 라면 가격 인상한대? ¦
nothing ¦ 2026-02-20 ¦ 현대차가 페라리랑 합작한다는데 맞아? ¦
nothing ¦ 2026-07-20 ¦ 比亚迪在冰岛建厂了吗？ ¦
nothing ¦ 2026-07-20 ¦ 涪陵榨菜二季度赚了多少？ ¦
nothing ¦ 2026-04-10 ¦ How did Microsoft's March quarter turn out? ¦
nothing ¦ 2026-07-15 ¦ How did Amazon's second quarter go? ¦
nothing ¦ 2026-08-10 ¦ What's going on with Chewy? ¦
earnings ¦ 2026-07-27 ¦ How did Verizon's second quarter look, and what's the deal with Google? ¦ 34,253|34.3 billion|34.25; fiber
earnings ¦ 2026-05-02 ¦ Did Chevron beat expectations on Friday? Revenue and adjusted EPS please. ¦ $1.41; 48.6
earnings ¦ 2026-07-31 ¦ Break down Meta's Q2 for me: revenue, earnings and spending plans. ¦ 60.8; 6.18; 130 billion|$130B
earnings ¦ 2026-07-31 ¦ What stood out in Microsoft's fiscal Q4? / how did the stock react? ¦ 15%|16%; 450 billion
earnings ¦ 2026-04-15 ¦ JPM kicked off bank earnings yesterday. How did trading and investment banking hold up? ¦ 11.6 billion; 5.94; 28%
earnings ¦ 2026-05-02 ¦ what did exxon earn last quarter once you strip out the one-offs ¦ $1.16; 4.9 billion; 2.09
earnings ¦ 2026-02-13 ¦ 한국투자증권 지난해 영업이익이랑 순이익 얼마였어? ¦ 2조3427억; 2조135억
earnings ¦ 2026-02-13 ¦ 현대힘스 작년 장사 잘했나? ¦ 288억; 2482억
earnings ¦ 2026-08-04 ¦ 药明康德中报表现如何？在手订单有多少？ ¦ 110.8; 664.3; 289亿
earnings ¦ 2026-07-16 ¦ 埃斯顿上半年利润为什么暴增？ ¦ 1.5亿; 产品结构
why ¦ 2026-04-23 ¦ What knocked Itron down on Wednesday? ¦ 88.55; price target
why ¦ 2026-07-23 ¦ Why is the Nasdaq selling off today? ¦ $100; Alphabet; Tesla
why ¦ 2026-07-24 ¦ Nebius took off earlier this week. What was the catalyst? ¦ 9.3%; 18%|19%
why ¦ 2026-07-31 ¦ What's got Amazon investors so excited? ¦ AWS; 37%
why ¦ 2026-02-11 ¦ 한섬 주가 어제 갑자기 뛴 이유가 뭐야? ¦ 턴어라운드; 목표가
why ¦ 2026-02-12 ¦ 현대지에프홀딩스 오늘 무슨 호재 있어? ¦ 현대홈쇼핑; 주식교환
why ¦ 2026-02-12 ¦ SAMG엔터 왜 이렇게 날아가? ¦ 티니핑; 최대 실적
why ¦ 2026-07-22 ¦ 台积电昨晚涨了，有什么利好？ ¦ 10%; 2027
relation ¦ 2026-08-19 ¦ What is Google buying from Spirit Airlines, and what is it paying? ¦ $10 million; emails|internal data
relation ¦ 2026-04-02 ¦ Which buyout is JPMorgan struggling to finance? ¦ Sealed Air; 7.2 billion
relation ¦ 2026-08-08 ¦ Which big companies have received tariff refunds, and how much did each get? ¦ 2.2 billion; 600 million; Nike
relation ¦ 2026-08-14 ¦ Does Norway's wealth fund own SpaceX? ¦ 184 billion|stake
relation ¦ 2026-02-26 ¦ 브이엠이 SK하이닉스한테서 따낸 계약 규모는? / 기간은 언제까지야? ¦ 463억; 8월 7일
relation ¦ 2026-02-27 ¦ 삼천당제약 먹는 비만약 유럽 계약 내용 알려줘 ¦ 11개국; GLP-1
relation ¦ 2026-07-03 ¦ 君实生物把哪个药授权给了复星？首付款和里程碑各是多少？ ¦ JS005; 2.15亿; 11.25亿
relation ¦ 2026-07-28 ¦ 长芯博创拿下的大单是怎么回事？ ¦ 45亿; 2030
timeline ¦ 2026-04-28 ¦ How has the Microsoft-OpenAI relationship shifted over the past month? ¦ exclusiv; 2032; Amazon
timeline ¦ 2026-08-12 ¦ Catch me up on SpaceX since its first earnings report. ¦ lock-up|lockup; capex|spending
timeline ¦ 2026-02-28 ¦ Trace the fight over Warner Bros this month. Who came out on top? ¦ Paramount; Netflix
timeline ¦ 2026-04-30 ¦ How has JPMorgan's S&P 500 target changed this spring? ¦ 7,600; 7,200
theme ¦ 2026-07-20 ¦ Is AI wrecking Big Tech's climate goals? What happened to Microsoft's emissions? ¦ 25%; 2030
theme ¦ 2026-08-20 ¦ What did the latest 13F filings show about who is buying or dumping Nvidia? ¦ Loeb; Baillie Gifford
theme ¦ 2026-07-22 ¦ 美股存储芯片股昨晚集体大涨，都有哪些？ ¦ 闪迪; 美光; 西部数据
theme ¦ 2026-07-18 ¦ Are EV prices coming down in the US? ¦ 4.5%
macro ¦ 2026-02-12 ¦ 2월 초 수출 잘 나왔어? 반도체는? ¦ 214억; 44.4%
macro ¦ 2026-07-15 ¦ 美国6月通胀数据出来了吗？比预期高还是低？ ¦ 3.5%; 3.8%
macro ¦ 2026-02-19 ¦ Did inflation in Britain ease last month, and what does it mean for the Bank of England? ¦ 3%; cut
macro ¦ 2026-03-20 ¦ Did the Fed move in March? Any dissents? ¦ 3-1/2 to 3-3/4|3‑1/2 to 3‑3/4; Miran
macro ¦ 2026-02-18 ¦ How is the UK job market holding up? ¦ 5.2%
nothing ¦ 2026-08-10 ¦ How did Dutch Bros do last quarter? ¦
nothing ¦ 2026-04-28 ¦ Is Goldman advising on a sale of Patagonia? ¦
nothing ¦ 2026-04-28 ¦ What sent Yeti shares lower? ¦
nothing ¦ 2026-02-25 ¦ 빙그레 해외 공장 짓는대? ¦
nothing ¦ 2026-07-25 ¦ 老干妈要上市了吗？ ¦
earnings ¦ 2026-07-30 ¦ SK Hynix posted a record quarter, so why were people disappointed? ¦ 557%
earnings ¦ 2026-08-01 ¦ Apple reported Thursday night. What was the top line and where did it fall short? ¦ 109.4; services
earnings ¦ 2026-07-26 ¦ Run me through Google's latest numbers, cloud and search in particular. ¦ 82%; 17%
earnings ¦ 2026-04-16 ¦ How much profit did JP Morgan make in the first three months of the year? ¦ 16.5 billion|16.49|16,494
earnings ¦ 2026-02-27 ¦ YG엔터 작년에 흑자 전환했어? 뭐 덕분이야? ¦ 713억; 블랙핑크
earnings ¦ 2026-02-26 ¦ 이글루 실적 나왔어? / 배당은? ¦ 210원
earnings ¦ 2026-07-30 ¦ 恩智浦二季度业绩和三季度指引如何？ ¦ 35亿美元; 36.5亿
earnings ¦ 2026-07-12 ¦ 达美航空Q2超预期了吗？全年展望有没有变？ ¦ 176.7; 6.50
earnings ¦ 2026-07-12 ¦ Did Delta keep its full-year forecast? ¦ 6.50
why ¦ 2026-07-24 ¦ Amkor was up big after hours, what's the news? ¦ 1.5 billion|$1.5B; packaging
why ¦ 2026-08-11 ¦ Who downgraded Apple and on what grounds? ¦ Jefferies; all-glass
why ¦ 2026-07-30 ¦ The Dow lost over 1,000 points yesterday. What caused that? ¦ Warsh; yields
why ¦ 2026-04-23 ¦ Anything behind the move in ABBV yesterday? ¦ 1.4 billion; Durham
why ¦ 2026-02-10 ¦ 페인트 회사들 주가가 오늘 다 같이 오르네. 무슨 일이야? ¦ 노루페인트; 도료
why ¦ 2026-02-12 ¦ 삼양컴텍 급등 배경 좀 ¦ 호실적|영업이익
why ¦ 2026-07-16 ¦ 阿斯麦周三股价上涨的原因 ¦ 指引
relation ¦ 2026-07-20 ¦ Is Apple close to settling with the Justice Department? ¦ early; antitrust
relation ¦ 2026-07-20 ¦ How did Nebius raise money last week, and what's the collateral? ¦ 775; GPU
relation ¦ 2026-07-25 ¦ Which brokers raised their targets on Meta ahead of earnings? ¦ Raymond James; 850
relation ¦ 2026-04-25 ¦ Where is AbbVie building its new plant and what will it cost? ¦ Durham; 1.4 billion
relation ¦ 2026-03-30 ¦ What is Avery, UnitedHealth's new AI thing? ¦ companion|assistant; 1.6
relation ¦ 2026-07-30 ¦ Which cloud storage company just went bust? ¦ Storj
relation ¦ 2026-02-27 ¦ KD 대출 연체됐다는 게 무슨 얘기야? 금액은? ¦ 81억
relation ¦ 2026-02-12 ¦ 금감원장이 증권사 CEO들한테 뭘 주문했어? ¦ PF; 내부통제
relation ¦ 2026-07-30 ¦ 兆易创新打算回购多少？谁提议的？ ¦ 10亿; 朱一明
timeline ¦ 2026-08-10 ¦ Amazon vs Perplexity: where does the court case stand now? ¦ overturned|9th
timeline ¦ 2026-08-21 ¦ What has the Treasury done about rising yields, and how has it been received? ¦ buyback; El-Erian
timeline ¦ 2026-02-27 ¦ 상법 개정안 자사주 소각 의무화, 국회에서 어디까지 갔어? ¦ 본회의
theme ¦ 2026-08-15 ¦ Is there any evidence AI is destroying jobs? ¦ BofA
theme ¦ 2026-07-30 ¦ Why have chip stocks been selling off this week? ¦ circular; China
theme ¦ 2026-02-27 ¦ 휴머노이드 관련 ETF 새로 나온 거 있어? ¦ HANARO
theme ¦ 2026-02-28 ¦ What's happening to Germany's gas production? ¦ 80 percent
macro ¦ 2026-02-23 ¦ What was fourth-quarter US GDP growth and what held it back? ¦ 1.4 percent|1.4%; shutdown
macro ¦ 2026-07-31 ¦ How did markets take Warsh's press conference? ¦ yields; Dow
macro ¦ 2026-02-24 ¦ 가계빚 얼마나 늘었대? ¦ 1978|1979
macro ¦ 2026-07-21 ¦ 7月LPR调了没有？ ¦ 3.5%|3%
nothing ¦ 2026-08-05 ¦ What did Roku's management say about ad sales? ¦
nothing ¦ 2026-08-05 ¦ Has Amazon agreed to take over Instacart? ¦
nothing ¦ 2026-07-25 ¦ Why did Apple's services revenue miss in fiscal Q3? ¦
nothing ¦ 2026-02-25 ¦ 하이트진로 맥주 리콜 사태 어떻게 됐어? ¦
nothing ¦ 2026-07-25 ¦ 格力电器董事长辞职了吗？ ¦
""",
    "fresh": """
earnings ¦ 2026-08-05 ¦ How was onsemi's quarter, and what's driving the recovery? ¦ 1.6 billion; data-center|data center
earnings ¦ 2026-07-31 ¦ Samsung's chip division just had a monster quarter. How big was the jump and why? ¦ 250; memory
earnings ¦ 2026-07-25 ¦ Did Tesla sell any of its bitcoin in Q2, and what did it lose on it? ¦ 112 million
earnings ¦ 2026-02-27 ¦ 한전 작년에 돈 많이 벌었다며? 빚은 얼마나 남았어? ¦ 13조 5248억|13.5조|13조5248억; 206조
earnings ¦ 2026-02-26 ¦ 원익IPS 연간 실적 좀 알려줘 / 왜 그렇게 좋아진 거야? ¦ 메모리 설비; 738억
earnings ¦ 2026-07-22 ¦ 睿创微纳上半年预计能赚多少，毛利率为什么提高？ ¦ 12亿元至13亿; 良率
why ¦ 2026-07-29 ¦ SK Hynix slumped after its results. What did the market not like? ¦ 79 trillion; 84 trillion
why ¦ 2026-08-10 ¦ Microsoft is up about 2% today, is there a reason? ¦ Maia 300; 300,000
why ¦ 2026-02-28 ¦ 어젯밤 미국 은행주들 왜 그렇게 많이 떨어졌어? ¦ 사모대출; 4.9%
why ¦ 2026-07-08 ¦ 智谱今天解禁，股价怎么反而涨了？ ¦ 继续持有; 七成
relation ¦ 2026-08-08 ¦ How much has SpaceX been spending on Tesla batteries? ¦ 295 million; 329 million
relation ¦ 2026-08-05 ¦ What are regulators looking into at Tesla, and how many cars does it cover? ¦ suspension; 1.2 million
relation ¦ 2026-07-20 ¦ Which investment bank did US Bank buy, and is it paying off? ¦ BTIG; 100 million
relation ¦ 2026-02-27 ¦ How much did Wayve raise? ¦ £1bn|1.2 billion|1.5 billion
relation ¦ 2026-02-12 ¦ 효성중공업이 미국에서 뭘 수주했고 금액은 얼마야? ¦ 7870억; 변압기
relation ¦ 2026-02-21 ¦ 다이소 새 물류센터 자동화는 어느 회사가 맡았어? ¦ 두산로지스틱스; 1620억
timeline ¦ 2026-08-15 ¦ Is Microsoft retreating from China? What has it shut so far? ¦ at least 15
timeline ¦ 2026-02-26 ¦ Trump announced a new global tariff last weekend. What rate did he promise and what actually took effect? ¦ 15 percent|15%; 10 percent|10%
timeline ¦ 2026-07-08 ¦ 马斯克和推特投资者的官司最新判得怎么样？ ¦ 布雷耶; 维持
theme ¦ 2026-08-06 ¦ Which ETFs are seeing the biggest inflows as money goes back into tech? ¦ QQQ; 4.95 billion
theme ¦ 2026-02-12 ¦ 고배당주가 요즘 코스피보다 잘 가는 이유가 뭐야? ¦ 분리과세; 21.2%
macro ¦ 2026-07-24 ¦ 欧洲央行这次加息了吗？拉加德说了什么？ ¦ 按兵不动|不加息|维持; 前瞻
macro ¦ 2026-07-17 ¦ 上半年居民存款增加了多少？ ¦ 7.58万亿
macro ¦ 2026-02-15 ¦ 정부는 지금 경기를 어떻게 진단하고 있어? ¦ 회복; 반도체
nothing ¦ 2026-08-12 ¦ How did Planet Fitness's second quarter go? ¦
nothing ¦ 2026-08-12 ¦ Is Tesla licensing its self-driving software to Mazda? ¦
nothing ¦ 2026-02-25 ¦ 신일전자 주가 오늘 왜 급락했어? ¦
nothing ¦ 2026-07-25 ¦ 恒顺醋业为什么被立案调查？ ¦
""",
    "linked": """
earnings ¦ 2026-04-16 ¦ How was JPMorgan's first quarter? / did they change the net interest income outlook, and from what? ¦ 16.49|16.5 billion; 5.94; 50.54|50.5 billion; 103 billion|$103B; 104.5
earnings ¦ 2026-05-03 ¦ Oil spiked, so why did Chevron's Q1 profit go down? Give me the headline numbers too. ¦ $1.41|1.41 per share; $2.2 billion|2.21 billion|$2.2B; 48.6; 2.9 billion|$2.9B
earnings ¦ 2026-07-24 ¦ How fast did Google's cloud business grow in Q2, how big is the backlog, and what's the new capex guidance? ¦ 82%|82 percent; 514 billion|$514B|5140亿; 205 billion|$205B|2050亿
earnings ¦ 2026-07-16 ¦ 阿斯麦二季度业绩怎么样？全年指引从多少调到了多少？ ¦ 93.3亿|9.33 billion|9.3 billion; 29.2亿|2.92 billion|2.9 billion; 430亿|43 billion; 360亿|36 billion
why ¦ 2026-04-08 ¦ What sent UnitedHealth and the other health insurers flying this week? ¦ Medicare Advantage; 2.48%; 0.09%; $13 billion|$13B
why ¦ 2026-07-31 ¦ I thought Apple had a record quarter. Why is the stock tanking today? ¦ 9% and 11%|9% to 11%|9%-11%|9-11%; supply constraint|supply shortage|component shortage|chip shortage; 18.8 billion|$18.8B; 30.7 billion|$30.7B
why ¦ 2026-02-12 ¦ LG전자 어제 왜 그렇게 폭등했어? 증권가 목표가도 바뀌었나? ¦ 피지컬 AI|피지컬AI|피지컬 인공지능; 22.98%|23%; 대신증권; 16만원|16만 원
relation ¦ 2026-07-18 ¦ What's the business relationship between Broadcom and Apple now, and how much does it matter to Broadcom? ¦ $30 billion|$30B; 2031; about 20%|20% of Broadcom
relation ¦ 2026-07-22 ¦ Who is trying to buy PayPal? / what are they offering, and is anyone pushing back? ¦ Stripe; Advent; 60.50; $53 billion|$53B; Burry
relation ¦ 2026-08-12 ¦ Which financial firms is Nvidia teaming up with to fund its customers' data centers, and how much money is involved? ¦ $500 billion|$500B; Apollo; Blackstone; Brookfield; KKR; Goldman
relation ¦ 2026-05-02 ¦ Where do Microsoft and OpenAI stand after reworking their deal? What does Microsoft still own and what did it give up? ¦ 27%; 2032; nonexclusive|non-exclusive|exclusivity|exclusive license; revenue share|revenue-shar|share of revenue
relation ¦ 2026-02-14 ¦ SK이터닉스 누가 인수한대? 파는 쪽은 어디고 신용등급에는 영향 없어? ¦ KKR|콜버그; SK디스커버리; 31%; 하향검토|하향 검토
theme ¦ 2026-08-13 ¦ Which stocks are riding the neocloud rally this week? ¦ CoreWeave|CRWV; Nebius|NBIS; IREN; Galaxy Digital|GLXY
theme ¦ 2026-02-24 ¦ 요즘 보험주가 난리던데 어떤 종목들이 올랐고 무슨 재료 때문이야? ¦ 미래에셋생명; 롯데손해보험|롯데손보; 상법; 자사주
theme ¦ 2026-07-23 ¦ 谷歌说要多用第三方算力，美股哪些AI基础设施概念股跟着受益？ ¦ CoreWeave; Nebius; Lumentum; 美光|Micron; 闪迪|Sandisk
macro ¦ 2026-04-30 ¦ How split was the Fed at its April meeting? Who dissented, and what did each side want? ¦ Miran; Hammack; Kashkari; Logan; easing bias
macro ¦ 2026-07-15 ¦ 美国6月通胀降下来了吗？跟预期和上个月比怎么样，核心呢？ ¦ 3.5%; 3.8%; 4.2%; 2.6%
macro ¦ 2026-07-06 ¦ 美国6月就业报告怎么样？新增了多少，失业率多少，哪个行业拖后腿？ ¦ 5.7万|57,000; 4.2%|4.189%; 休闲和酒店|leisure and hospitality
calendar ¦ 2026-05-15 ¦ Which big companies report earnings next week? I mostly care about chips and retailers. ¦ Nvidia|NVDA; Walmart|WMT; Home Depot; Lowe's|Lowe’s; TJX; Analog Devices
calendar ¦ 2026-03-06 ¦ What's on the earnings calendar for the coming week? ¦ Oracle|ORCL; Adobe|ADBE; Hewlett Packard Enterprise|HPE; Dollar General; Lennar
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
