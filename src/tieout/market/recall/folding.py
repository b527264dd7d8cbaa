"""One form for the many ways to write a character."""

import unicodedata

# Traditional, then simplified: the characters that are common in the names of securities and in questions about them.
_PAIRS = (
    "國国華华東东發发銀银證证劵券業业電电氣气車车長长興兴達达廣广豐丰滙汇匯汇寶宝實实時时門门開开關关陽阳雲云龍龙"
    "鳳凤馬马鵬鹏鴻鸿魯鲁蘇苏滬沪寧宁遼辽陝陕貴贵廈厦慶庆漢汉灣湾臺台亞亚歐欧韓韩萬万億亿兩两個个幾几號号週周歲岁"
    "醫医藥药療疗養养農农漁渔礦矿鋼钢鐵铁鋁铝銅铜鋰锂鋅锌鎢钨鈦钛鹽盐煉炼紙纸紡纺織织維维纖纤機机軟软網网絡络訊讯"
    "傳传視视聯联運运輸输營营產产資资財财務务貨货幣币債债險险價价額额數数據据報报創创優优選选質质穩稳順顺進进遠远"
    "導导體体環环節节設设備备裝装製制軍军衛卫術术學学書书樂乐遊游戲戏飲饮糧粮飛飞動动風风熱热綠绿藍蓝紅红黃黄恆恒"
    "榮荣潤润澤泽誠诚譽誉錦锦銳锐鋒锋鑽钻輝辉凱凯韋韦偉伟騰腾餘余鄉乡園园區区島岛橋桥樓楼廠厂場场團团會会眾众衆众"
    "協协漿浆贏赢盤盘漲涨買买賣卖贖赎購购費费賺赚虧亏損损淨净總总現现當当這这來来後后過过還还沒没嗎吗麼么們们為为"
    "與与於于對对從从請请問问詢询訴诉說说幫帮給给讓让應应該该內内間间準准標标類类級级評评經经規规歷历單单雙双緻致"
    "轉转換换續续積积極极點点線线獲获構构結结統统義义識识權权倉仓熱热週周純纯滾滚悅悦頤颐啟启啓启領领題题戰战頭头"
    "強强靈灵調调劃划計计劑剂療疗廚厨傢家愛爱爾尔麗丽羅罗蘭兰葉叶貝贝邁迈諾诺賽赛禮礼齊齐濟济濱滨瀘泸盧卢張张劉刘"
    "陳陈楊杨趙赵吳吴鄭郑孫孙閩闽粵粤贛赣晉晋無无錫锡錢钱塊块圓圆負负幅幅較较減减預预測测檢检隻只並并異异參参聲声"
)
_SIMPLIFIED = dict(zip(_PAIRS[::2], _PAIRS[1::2], strict=True))


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKC", chr(code)).lower()
        base, *marks = list(unicodedata.normalize("NFD", plain))
        if base.isascii() and all(map(unicodedata.combining, marks)):
            plain = base  # é is e
        self[code] = _SIMPLIFIED.get(plain, plain) if len(plain) == 1 else chr(code)
        return self[code]


_FOLDED = _Folded()


def fold(text: str) -> str:
    """Lower case, half width and simplified script. One character stays one, so offsets hold."""
    return text.translate(_FOLDED)
